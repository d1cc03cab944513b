package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Launcher;
import cezve.runtime.World;

/** Until a program has a shutdown hook, the runtime's own handlers do what the JDK's would. */
public final class Terminator_Lazy {
    static void setup() {}

    private static native void original$setup();

    @Added
    public static void install() {
        World.requireRunTime();
        if (!Launcher.isInLibrary()) {
            original$setup();
        }
    }
}
