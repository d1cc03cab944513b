package sun.security.util;

import cezve.runtime.World;

/** A closed executable has no security providers to debug, and the messages would make it open. */
final class Debug_Closed {
    public static Debug getInstance(String option, String prefix) {
        return World.isOpen() ? original$getInstance(option, prefix) : null;
    }

    private static native Debug original$getInstance(String option, String prefix);
}
