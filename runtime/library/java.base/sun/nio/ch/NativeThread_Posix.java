package sun.nio.ch;

import cezve.runtime.Libc;

final class NativeThread_Posix {
    private static void init() {}

    private static boolean supportPendingSignals0() {
        return false;
    }

    private static long current0() {
        return Libc.currentThread();
    }

    private static void signal0(long thread) {
        Libc.interrupt(thread);
    }
}
