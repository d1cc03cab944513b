package java.util.concurrent;

import cezve.runtime.Added;
import cezve.runtime.World;

/** The common pool is made when it is first used, so that the class can be initialised at build time. */
final class ForkJoinPool_Common {
    private static int poolIds;

    @Added
    private static volatile ForkJoinPool_Common started;

    private ForkJoinPool_Common(byte isWanted) {}

    /** The static initialiser passes zero. */
    void init$(byte isWanted) {
        if (isWanted != 0) {
            original$init$(isWanted);
        }
    }

    private native void original$init$(byte unused);

    static ForkJoinPool get$common() {
        World.requireRunTime();
        if (started == null) {
            synchronized (ForkJoinPool_Common.class) {
                if (started == null) {
                    started = new ForkJoinPool_Common((byte) 1);
                }
            }
        }
        return (ForkJoinPool) (Object) started;
    }

    private static synchronized int getAndAddPoolIds(int step) {
        World.requireRunTime();
        return (poolIds += step) - step;
    }
}
