package jdk.internal.logger;

import cezve.runtime.Added;
import cezve.runtime.Expand;
import cezve.runtime.Fold;
import cezve.runtime.World;

/** Finding a logger loads services by name, which a logger that is silent unless configured does not repay. */
final class LazyLoggers_Closed {
    @Expand
    public static System.Logger getLogger(String name, Module module) {
        return !World.isOpen() && onlyDebugs(name) ? new SilentLogger(name) : original$getLogger(name, module);
    }

    @Added
    @Fold
    private static boolean onlyDebugs(String name) {
        return name.equals("java.lang.ProcessBuilder");
    }

    private static native System.Logger original$getLogger(String name, Module module);
}
