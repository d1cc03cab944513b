package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Scheduler;
import cezve.runtime.Threads;
import cezve.runtime.Traces;
import cezve.runtime.World;
import jdk.internal.misc.VM;

/** The natives of {@code Thread}. */
public final class Thread_Life {
    /** The scheduler's handle, or zero unless the thread is alive. */
    public volatile long eetop;

    private Thread$FieldHolder_Life holder;

    /** Its neighbours in the list of live threads. */
    @Added
    public Thread_Life older, newer;

    @Added
    private Object[] cachedScopedValues;

    public native void init$(ThreadGroup group, String name);

    public native void exit();

    public native void dispatchUncaughtException(Throwable uncaught);

    public native boolean isDaemon();

    @Added
    public static Thread_Life of(Thread thread) {
        return (Thread_Life) (Object) thread;
    }

    /** A virtual thread keeps its own state. */
    @Added
    public void setStatus(int status) {
        if (holder != null) {
            holder.threadStatus = status;
        }
    }

    public static Thread currentThread() {
        if (World.isBuilding()) {
            World.requireJdkInitialiser();
        }
        return Scheduler.current();
    }

    public static Thread currentCarrierThread() {
        Thread thread = Thread.currentThread();
        return thread instanceof VirtualThread ? Scheduler.carrier() : thread;
    }

    /** A virtual thread has a context of its own, so what is current never changes under a running method. */
    void setCurrentThread(Thread thread) {}

    public Thread.State threadState() {
        long handle = eetop;
        return handle != 0 && Scheduler.isBlocked(handle) ? Thread.State.BLOCKED : VM.toThreadState(holder.threadStatus);
    }

    StackTraceElement[] asyncGetStackTrace() {
        return Traces.of((Thread) (Object) this, eetop);
    }

    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int index = 0; index < threads.length; index++) {
            traces[index] = Traces.of(threads[index], of(threads[index]).eetop);
        }
        return traces;
    }

    private void start0() {
        Threads.start((Thread) (Object) this, holder.stackSize);
    }

    private static void yield0() {
        Scheduler.giveWay();
    }

    private static void sleepNanos0(long nanoseconds) throws InterruptedException {
        Thread_Life self = of(Thread.currentThread());
        long start = System.nanoTime();
        for (long left = nanoseconds; ; left = nanoseconds - (System.nanoTime() - start)) {
            Scheduler.clearAlert();
            if (Thread.interrupted()) {
                throw new InterruptedException("sleep interrupted");
            }
            if (left <= 0) {
                return;
            }
            self.setStatus(Threads.SLEEPING);
            Scheduler.sleep(left);
            self.setStatus(Threads.RUNNABLE);
        }
    }

    private void interrupt0() {
        long handle = eetop;
        if (handle != 0) {
            Scheduler.alert(handle);
        }
    }

    public static boolean holdsLock(Object object) {
        return cezve.runtime.Monitors.isHeld(java.util.Objects.requireNonNull(object));
    }

    private static Thread[] getThreads() {
        return Threads.all();
    }

    static Object[] scopedValueCache() {
        return of(Thread.currentThread()).cachedScopedValues;
    }

    static void setScopedValueCache(Object[] cache) {
        of(Thread.currentThread()).cachedScopedValues = cache;
    }

    /** Only HotSpot loses a thread's bindings, after a stack overflow, and has to find them again. */
    static Object findScopedValueBindings() {
        return null;
    }

    static void ensureMaterializedForStackWalk(Object bindings) {}

    /** The JVM ignores priorities on Linux too. */
    private void setPriority0(int priority) {}

    private static void clearInterruptEvent() {}

    private void setNativeName(String name) {}
}
