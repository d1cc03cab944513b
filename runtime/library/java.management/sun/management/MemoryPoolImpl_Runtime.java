package sun.management;

import cezve.runtime.Added;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryUsage;

final class MemoryPoolImpl_Runtime {
    /** The highest usage that has been reported. */
    @Added
    private MemoryUsage peak;

    private synchronized MemoryUsage getUsage0() {
        MemoryUsage usage = MemoryImpl_Runtime.heapUsage();
        if (peak == null || usage.getUsed() > peak.getUsed()) {
            peak = usage;
        }
        return usage;
    }

    private MemoryUsage getPeakUsage0() {
        getUsage0();
        return peak;
    }

    private void resetPeakUsage0() {
        peak = null;
    }

    /** Null says that the pool does not measure it. */
    private MemoryUsage getCollectionUsage0() {
        return null;
    }

    private MemoryManagerMXBean[] getMemoryManagers0() {
        return MemoryImpl.getMemoryManagers();
    }
}
