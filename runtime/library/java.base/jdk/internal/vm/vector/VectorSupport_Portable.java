package jdk.internal.vm.vector;

/** The Vector API runs as the plain Java that it falls back on, as it does on HotSpot without C2. */
final class VectorSupport_Portable {
    private static int registerNatives() {
        return 0;
    }

    public static int getMaxLaneCount(Class<?> element) {
        return -1;
    }

    public static String getCPUFeatures() {
        return "";
    }
}
