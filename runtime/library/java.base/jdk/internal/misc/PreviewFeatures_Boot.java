package jdk.internal.misc;

import cezve.runtime.Added;

public final class PreviewFeatures_Boot {
    private static boolean ENABLED;

    private static boolean isPreviewEnabled() {
        return false;
    }

    /** The boot calls this for {@code --enable-preview}. */
    @Added
    public static void enable() {
        ENABLED = true;
    }
}
