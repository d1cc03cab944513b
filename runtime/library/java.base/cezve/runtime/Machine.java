package cezve.runtime;

import cezve.runtime.arch.Linux;

/** The machine's memory and load, from {@code struct sysinfo}. Sizes are in bytes. */
public final class Machine {
    private Machine() {}

    /** Over one, five or fifteen minutes, for an index of 0, 1 or 2. */
    public static double loadAverage(int index) {
        return info()[1 + index] / 65536.0;
    }

    public static long totalMemory() {
        return size(4);
    }

    public static long freeMemory() {
        return size(5);
    }

    public static long totalSwap() {
        return size(8);
    }

    public static long freeSwap() {
        return size(9);
    }

    private static long size(int index) {
        long[] info = info();
        return info[index] * (int) info[13];
    }

    private static long[] info() {
        long[] info = new long[16];
        Posix.call(Linux.SYSINFO, Posix.address(info));
        return info;
    }
}
