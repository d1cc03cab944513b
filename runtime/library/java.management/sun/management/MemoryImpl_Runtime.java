package sun.management;

import cezve.runtime.Added;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;

/** There is one pool, which is the heap, and one collector. */
final class MemoryImpl_Runtime {
    private static MemoryPoolMXBean[] getMemoryPools0() {
        return new MemoryPoolMXBean[] {new MemoryPoolImpl("Heap", true, -1, -1)};
    }

    private static MemoryManagerMXBean[] getMemoryManagers0() {
        String name = "Cezve";
        try {
            // This kind has more to say, and is there if the module jdk.management is.
            Class<?> extended = Class.forName("com.sun.management.internal.GarbageCollectorExtImpl");
            var constructor = extended.getDeclaredConstructor(String.class);
            return new MemoryManagerMXBean[] {(MemoryManagerMXBean) jdk.internal.access.SharedSecrets
                    .getJavaLangReflectAccess().newInstance(constructor, new Object[] {name}, extended)};
        } catch (ReflectiveOperationException absent) {
            return new MemoryManagerMXBean[] {new GarbageCollectorImpl(name)};
        }
    }

    private MemoryUsage getMemoryUsage0(boolean heap) {
        return heap ? heapUsage() : new MemoryUsage(-1, 0, 0, -1);
    }

    @Added
    static MemoryUsage heapUsage() {
        Runtime runtime = Runtime.getRuntime();
        long limit = runtime.maxMemory();
        long committed = Math.min(runtime.totalMemory(), limit);
        return new MemoryUsage(-1, Math.clamp(committed - runtime.freeMemory(), 0, committed), committed, limit);
    }
}
