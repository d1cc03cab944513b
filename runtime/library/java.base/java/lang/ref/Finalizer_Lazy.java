package java.lang.ref;

final class Finalizer_Lazy {
    static void startFinalizerThread(ThreadGroup group) {}

    private static boolean isFinalizationEnabled() {
        return true;
    }
}
