package jdk.internal.misc;

import cezve.runtime.Frames;
import jdk.internal.loader.ClassLoaders;

final class VM_Frames {
    private static ClassLoader latestUserDefinedLoader0() {
        int[] frames = Frames.capture(true, Integer.MAX_VALUE);
        for (int at = 0; at < frames.length; at += Frames.SIZE) {
            ClassLoader loader = Frames.classOf(frames[at + Frames.CLASS]).getClassLoader();
            if (loader != null && loader != ClassLoaders.platformClassLoader()) {
                return loader;
            }
        }
        return null;
    }
}
