package com.sun.management.internal;

import cezve.runtime.Added;
import cezve.runtime.Descriptors;
import cezve.runtime.Encodings;
import cezve.runtime.Libc;
import cezve.runtime.Machine;
import cezve.runtime.Posix;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

final class OperatingSystemImpl_Posix {
    private static final int CLOCK_PROCESS_CPUTIME = 2;
    private static final long TICK_NANOS = 10_000_000;

    /** The busy and the total ticks at the last time that each load was asked for. */
    @Added
    private Map<String, long[]> samples;

    private static void initialize0() {}

    private long getCommittedVirtualMemorySize0() {
        return Long.parseLong(read("/proc/self/statm").split(" ")[0]) * jdk.internal.misc.Unsafe.getUnsafe().pageSize();
    }

    private long getTotalMemorySize0() {
        return Machine.totalMemory();
    }

    private long getFreeMemorySize0() {
        return Machine.freeMemory();
    }

    private long getTotalSwapSpaceSize0() {
        return Machine.totalSwap();
    }

    private long getFreeSwapSpaceSize0() {
        return Machine.freeSwap();
    }

    /** The runtime raises the limit to its ceiling when it is met. */
    private long getMaxFileDescriptorCount0() {
        return Descriptors.limit();
    }

    /** Listing them takes one. */
    private long getOpenFileDescriptorCount0() {
        return Descriptors.list("/proc/self/fd") instanceof String[] open ? open.length - 1 : -1;
    }

    private long getProcessCpuTime0() {
        return Libc.clock(CLOCK_PROCESS_CPUTIME);
    }

    private double getProcessCpuLoad0() {
        return ticks("cpu") instanceof long[] all ? load("process", getProcessCpuTime0() / TICK_NANOS, all[1]) : -1;
    }

    private double getCpuLoad0() {
        return getSingleCpuLoad0(-1);
    }

    private double getSingleCpuLoad0(int processor) {
        String name = processor < 0 ? "cpu" : "cpu" + processor;
        return ticks(name) instanceof long[] ticks ? load(name, ticks[0], ticks[1]) : -1;
    }

    private int getHostOnlineCpuCount0() {
        return (int) read("/proc/stat").lines().filter(line -> line.startsWith("cpu")).count() - 1;
    }

    private int getHostConfiguredCpuCount0() {
        return getHostOnlineCpuCount0();
    }

    private long getHostTotalCpuTicks0() {
        return ticks("cpu") instanceof long[] all ? all[1] * TICK_NANOS : -1;
    }

    @Added
    private synchronized double load(String name, long busy, long total) {
        if (samples == null) {
            samples = new HashMap<>();
        }
        long[] last = samples.put(name, new long[] {busy, total}) instanceof long[] known ? known : new long[2];
        return total == last[1] ? 0 : Math.clamp((double) (busy - last[0]) / (total - last[1]), 0, 1);
    }

    /** The busy and the total ticks on one line of the kernel's statistics, or null if it has no such line. */
    @Added
    private static long[] ticks(String name) {
        for (String line : read("/proc/stat").split("\n")) {
            if (line.startsWith(name + " ")) {
                long[] states = Arrays.stream(line.split(" +")).skip(1).limit(8).mapToLong(Long::parseLong).toArray();
                long total = Arrays.stream(states).sum();
                long idle = states[3] + states[4];
                return new long[] {total - idle, total};
            }
        }
        return null;
    }

    @Added
    private static String read(String path) {
        return Descriptors.contents(path) instanceof byte[] bytes ? Encodings.latin1(bytes) : "";
    }
}
