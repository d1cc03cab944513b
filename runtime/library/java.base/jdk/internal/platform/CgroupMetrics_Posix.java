package jdk.internal.platform;

import cezve.runtime.Machine;

final class CgroupMetrics_Posix {
    private static boolean isUseContainerSupport() {
        return true;
    }

    /** A process counts as being in a container when its control group limits it. */
    private static boolean isContainerized0() {
        Metrics limits = Metrics.systemMetrics();
        return limits != null && (limits.getMemoryLimit() > 0 || limits.getCpuQuota() > 0);
    }

    private static long getTotalMemorySize0() {
        return Machine.totalMemory();
    }

    private static long getTotalSwapSize0() {
        return Machine.totalSwap();
    }
}
