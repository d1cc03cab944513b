package java.lang;

import cezve.runtime.Launcher;

public final class Shutdown_Exit {
    public static native void shutdown();

    static void beforeHalt() {}

    static void halt0(int status) {
        Launcher.exit(status);
    }
}
