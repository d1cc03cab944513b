package java.lang;

import cezve.runtime.Launch;
import cezve.runtime.World;

final class Shutdown_Logging {
    /** Finding a logger loads services by name. A closed program that has configured no logging shows nothing. */
    static void logRuntimeExit(int status) {
        if (World.isOpen() && Launch.option("java.util.logging.config.file") != null) {
            original$logRuntimeExit(status);
        }
    }

    private static native void original$logRuntimeExit(int status);
}
