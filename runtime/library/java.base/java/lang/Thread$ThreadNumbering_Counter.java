package java.lang;

import cezve.runtime.World;

/** The JDK finds this counter by reflection. */
final class Thread$ThreadNumbering_Counter {
    private static volatile int next;

    static void clinit$() {}

    static synchronized int next() {
        World.requireRunTime();
        return next++;
    }
}
