package sun.management;

import java.lang.management.MemoryPoolMXBean;

final class MemoryManagerImpl_Runtime {
    private MemoryPoolMXBean[] getMemoryPools0() {
        return MemoryImpl.getMemoryPools();
    }
}
