package cezve.runtime;

/** What every executable does before {@code main}. Whatever can wait for its first use does. */
public final class Startup {
    private Startup() {}

    public static void run() {
        Libc.survivePipes();
        if (Options.property(0) != null) {
            System_Process.applyOptions();
        }
    }
}
