package jdk.internal.icu.impl;

import cezve.runtime.Resources;
import java.nio.ByteBuffer;

/** Static initialisers call this, so the tables are read at build time. */
final class ICUBinary_Embedded {
    public static ByteBuffer getRequiredData(String path) {
        return ByteBuffer.wrap(Resources.ofModule("java.base", path.substring(1)));
    }
}
