package cezve.runtime;

/** The main thread, from the start of the process to its end. */
public final class Launcher {
    private Launcher() {}

    /** The program's name is the first. */
    private static native byte[] argument(int index);

    private static native int argumentCount();

    private static native void runMain(String[] arguments);

    public static native void exit(int status);

    /** Whether the process, and so its signals, belong to a host. Only an executable has a name. */
    public static boolean isInLibrary() {
        return argumentCount() == 0;
    }

    private static void launch() {
        Threads.attach();
        Assertions.readOptions();
        Startup.run();
        String[] arguments = new String[Math.max(argumentCount() - 1, 0)];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = CStrings.decode(argument(index + 1));
        }
        int status = 0;
        try {
            runMain(arguments);
        } catch (Throwable uncaught) {
            Threads.report(uncaught);
            status = 1;
        }
        Threads.detach();
        finish();
        exit(status);
    }

    /** Waits for the other threads, and runs the shutdown hooks. */
    static void finish() {
        Threads.awaitNonDaemons();
        // An interrupt that the main thread left behind would keep the hooks from being waited for.
        Thread.interrupted();
        Shutdown_Exit.shutdown();
    }
}
