package java.util.concurrent;

import cezve.runtime.Processors;

final class ConcurrentHashMap_Processors {
    private static void runtimeSetup() {}

    static int get$NCPU() {
        return Processors.count();
    }
}
