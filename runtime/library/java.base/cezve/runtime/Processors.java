package cezve.runtime;

/** The number of processors, for the JDK's classes that ask once and keep the answer. */
public final class Processors {
    private static int count;

    private Processors() {}

    public static int count() {
        if (World.isBuilding()) {
            // The answer only divides work among threads, and there is one at build time.
            return 1;
        }
        int known = count;
        return known != 0 ? known : (count = Runtime.getRuntime().availableProcessors());
    }
}
