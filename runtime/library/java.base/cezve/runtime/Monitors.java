package cezve.runtime;

/** The wait sets of objects. */
public final class Monitors {
    private Monitors() {}

    public static native boolean isHeld(Object object);

    /** Waits until the thread is notified or alerted or a positive time has passed, and says whether it was notified. */
    public static native boolean sleepOn(Object object, long nanoseconds);

    /** Notifies up to this many threads. */
    public static native void wake(Object object, int count);
}
