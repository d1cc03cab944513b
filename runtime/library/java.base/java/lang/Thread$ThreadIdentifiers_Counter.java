package java.lang;

import cezve.runtime.Added;
import cezve.runtime.World;

/** The JDK keeps this counter in the JVM's own memory. */
final class Thread$ThreadIdentifiers_Counter {
    /** The main thread has the id 3, and a JVM has used about this many when it calls {@code main}. */
    private static final long RESERVED = 24;

    @Added
    private static long taken;

    static void clinit$() {}

    static synchronized long next() {
        World.requireRunTime();
        return RESERVED + ++taken;
    }
}
