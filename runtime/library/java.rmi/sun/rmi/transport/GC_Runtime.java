package sun.rmi.transport;

import cezve.runtime.Added;
import cezve.runtime.Statistics;

final class GC_Runtime {
    @Added
    private static long collectionsSeen;

    @Added
    private static long seenAt;

    /** The milliseconds since a collection was last noticed here. RMI asks for one when that grows too long. */
    public static synchronized long maxObjectInspectionAge() {
        long now = System.nanoTime();
        if (seenAt == 0 || Statistics.collections() != collectionsSeen) {
            collectionsSeen = Statistics.collections();
            seenAt = now;
        }
        return (now - seenAt) / 1_000_000;
    }
}
