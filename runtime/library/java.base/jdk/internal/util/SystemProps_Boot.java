package jdk.internal.util;

final class SystemProps_Boot {
    /** The build machine's folders are not the executable's. */
    public static boolean isBadIoTmpdir() {
        return false;
    }
}
