package java.util.concurrent;

import cezve.runtime.Added;
import cezve.runtime.Instances;
import java.io.ObjectStreamField;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.random.RandomSupport;

/** The seed is drawn on first use, so that the class can be initialised at build time. */
final class ThreadLocalRandom_Seed {
    private static ObjectStreamField[] serialPersistentFields;
    private static Unsafe U;
    private static long SEED, PROBE, SECONDARY, THREADLOCALS, INHERITABLETHREADLOCALS;
    private static AtomicInteger probeGenerator;
    private static ThreadLocalRandom_Seed instance;
    private static AtomicLong seeder;
    private static JavaLangAccess JLA;

    boolean initialized;

    @Added
    private static volatile boolean isSeeded;

    static void clinit$() {
        serialPersistentFields = new ObjectStreamField[] {
            new ObjectStreamField("rnd", long.class), new ObjectStreamField("initialized", boolean.class)
        };
        U = Unsafe.getUnsafe();
        SEED = U.objectFieldOffset(Thread.class, "threadLocalRandomSeed");
        PROBE = U.objectFieldOffset(Thread.class, "threadLocalRandomProbe");
        SECONDARY = U.objectFieldOffset(Thread.class, "threadLocalRandomSecondarySeed");
        THREADLOCALS = U.objectFieldOffset(Thread.class, "threadLocals");
        INHERITABLETHREADLOCALS = U.objectFieldOffset(Thread.class, "inheritableThreadLocals");
        probeGenerator = new AtomicInteger();
        // The constructor would read the clock, for a seed that is never used.
        instance = (ThreadLocalRandom_Seed) Instances.allocate(ThreadLocalRandom.class);
        instance.initialized = true;
        seeder = new AtomicLong();
        JLA = SharedSecrets.getJavaLangAccess();
    }

    static AtomicLong get$seeder() {
        if (!isSeeded) {
            seeder.compareAndSet(0, RandomSupport.initialSeed());
            isSeeded = true;
        }
        return seeder;
    }
}
