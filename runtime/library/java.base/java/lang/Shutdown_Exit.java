package java.lang;

import cezve.runtime.Launcher;

public final class Shutdown_Exit {
    public static native void shutdown();

    static void add(int slot, boolean mayBeLate, Runnable hook) {
        Terminator_Lazy.install();
        original$add(slot, mayBeLate, hook);
    }

    private static native void original$add(int slot, boolean mayBeLate, Runnable hook);

    static void beforeHalt() {}

    static void halt0(int status) {
        Launcher.exit(status);
    }
}
