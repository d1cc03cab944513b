package cezve.runtime;

/** The life of platform threads, and the list of those that are alive. */
public final class Threads {
    /** Values of {@code threadStatus}, as JVMTI defines them. */
    public static final int RUNNABLE = 0x5, SLEEPING = 0xe1, WAITING = 0x191, TIMED_WAITING = 0x1a1, PARKED = 0x291,
            TIMED_PARKED = 0x2a1, BLOCKED = 0x401, TERMINATED = 0x2;

    /** Guards the other fields. */
    private static final Object LOCK = new Object();

    private static Thread_Life newest;
    private static int nonDaemons;

    /** Where a thread that C code attaches belongs by default. */
    static ThreadGroup mainGroup;

    private Threads() {}

    /** The main thread must be the current one already while its constructor runs. */
    static void bootMainThread() {
        Object system = Instances.allocate(ThreadGroup.class);
        ((ThreadGroup_Boot) system).init$();
        mainGroup = new ThreadGroup((ThreadGroup) system, "main");
        Thread main = (Thread) Instances.allocate(Thread.class);
        Scheduler.setCurrent(main);
        Thread_Life.of(main).init$(mainGroup, "main");
    }

    /** Makes the current thread, which Java has not started, alive. */
    public static void attach() {
        add(Thread_Life.of(Scheduler.current()), Scheduler.ownHandle());
    }

    public static void start(Thread thread, long stackSize) {
        long handle = Scheduler.prepare(thread);
        add(Thread_Life.of(thread), handle);
        if (!Scheduler.start(handle, stackSize)) {
            remove(Thread_Life.of(thread), 0);
            throw new OutOfMemoryError(
                    "unable to create native thread: possibly out of memory or process/resource limits reached");
        }
    }

    private static void run() {
        try {
            Scheduler.current().run();
        } catch (Throwable uncaught) {
            report(uncaught);
        }
        detach();
    }

    private static void serve() {
        attach();
        run();
    }

    public static void report(Throwable uncaught) {
        Thread thread = Scheduler.current();
        try {
            Thread_Life.of(thread).dispatchUncaughtException(uncaught);
        } catch (Throwable another) {
            System.err.println("\nException: " + another.getClass().getName()
                    + " thrown from the UncaughtExceptionHandler in thread \"" + thread.getName() + "\"");
        }
    }

    /** Ends the life of the current thread. */
    public static void detach() {
        Thread_Life thread = Thread_Life.of(Scheduler.current());
        try {
            thread.exit();
        } catch (Throwable ignored) {
            // The thread ends whatever its clean-up does, as on the JVM.
        }
        synchronized (thread) {
            remove(thread, TERMINATED);
            thread.notifyAll();
        }
    }

    private static void add(Thread_Life thread, long handle) {
        synchronized (LOCK) {
            thread.setStatus(RUNNABLE);
            thread.eetop = handle;
            thread.older = newest;
            if (newest != null) {
                newest.newer = thread;
            }
            newest = thread;
            nonDaemons += thread.isDaemon() ? 0 : 1;
        }
    }

    private static void remove(Thread_Life thread, int status) {
        synchronized (LOCK) {
            thread.setStatus(status);
            thread.eetop = 0;
            if (thread.older != null) {
                thread.older.newer = thread.newer;
            }
            if (thread.newer != null) {
                thread.newer.older = thread.older;
            } else {
                newest = thread.older;
            }
            thread.older = thread.newer = null;
            if (!thread.isDaemon() && --nonDaemons == 0) {
                LOCK.notifyAll();
            }
        }
    }

    /** The oldest first. */
    public static Thread[] all() {
        World.requireRunTime();
        synchronized (LOCK) {
            int count = 0;
            for (Thread_Life thread = newest; thread != null; thread = thread.older) {
                count++;
            }
            Thread[] all = new Thread[count];
            for (Thread_Life thread = newest; thread != null; thread = thread.older) {
                all[--count] = (Thread) (Object) thread;
            }
            return all;
        }
    }

    public static void awaitNonDaemons() {
        synchronized (LOCK) {
            while (nonDaemons > 0) {
                Scheduler.clearAlert();
                Monitors.sleepOn(LOCK, 0);
            }
        }
    }
}
