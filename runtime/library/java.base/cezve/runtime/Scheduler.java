package cezve.runtime;

/** The threads of the operating system. Each has a handle, which stays safe to use after it has ended. */
public final class Scheduler {
    private Scheduler() {}

    public static native Thread current();

    /** The platform thread that the current one is running on. */
    public static native Thread carrier();

    /** Whether a thread is waiting to enter a monitor. */
    public static native boolean isBlocked(long handle);

    public static native void setCurrent(Thread thread);

    public static native long ownHandle();

    /** The handle that a thread will have. */
    public static native long prepare(Thread thread);

    /** Has a new thread call {@code Threads.run}, unless the system allows no more. */
    public static native boolean start(long handle, long stackSize);

    /** Waits for the permit, without limit unless the time is positive. */
    public static native void park(long nanoseconds);

    public static native void unpark(long handle);

    /** Waits for an alert or a positive time. */
    public static native void sleep(long nanoseconds);

    /** Ends any wait of the thread, and its later ones until it clears the alert. Also gives it the permit. */
    public static native void alert(long handle);

    public static native void clearAlert();

    public static native void giveWay();

    public static native int processors();
}
