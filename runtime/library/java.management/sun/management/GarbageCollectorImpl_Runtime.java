package sun.management;

import cezve.runtime.Statistics;

final class GarbageCollectorImpl_Runtime {
    public long getCollectionCount() {
        return Statistics.collections();
    }

    public long getCollectionTime() {
        return Statistics.collectionMillis();
    }
}
