package java.lang.ref;

import cezve.runtime.References;

/** The collector keeps the list of finalizable objects itself. */
final class Finalizer_Lazy {
    static void startFinalizerThread(ThreadGroup group) {}

    private static boolean isFinalizationEnabled() {
        return true;
    }

    static void runFinalization() {
        References.awaitFinalizer();
    }
}
