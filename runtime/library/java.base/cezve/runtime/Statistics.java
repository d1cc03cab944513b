package cezve.runtime;

/** The runtime's counters, for the management beans. */
public final class Statistics {
    private Statistics() {}

    public static native long classes();

    public static native long collections();

    public static native long collectionMillis();

    public static native long threadsStarted();

    public static native int peakThreads();

    public static native void resetPeakThreads();
}
