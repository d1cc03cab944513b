package java.lang;

import cezve.runtime.Heap;
import cezve.runtime.Scheduler;
import cezve.runtime.World;

final class Runtime_Machine {
    public int availableProcessors() {
        return World.isBooting() ? 1 : Scheduler.processors();
    }

    public long maxMemory() {
        return Heap.limit();
    }

    public long totalMemory() {
        return Heap.committed();
    }

    public long freeMemory() {
        return Math.max(Heap.committed() - Heap.used(), 0);
    }

    public void gc() {
        Heap.collect();
    }
}
