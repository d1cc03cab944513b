package jdk.internal.misc;

/** The heap image does the work of class data sharing. */
final class CDS_Absent {
    private static int getCDSConfigStatus() {
        return 0;
    }

    public static void initializeFromArchive(Class<?> type) {}

    /** Fixes the iteration order of the immutable collections, which would otherwise follow the clock. */
    public static long getRandomSeedForDumping() {
        return 0x5EED_CE27EL;
    }

    private static boolean needsClassInitBarrier0(Class<?> type) {
        return false;
    }
}
