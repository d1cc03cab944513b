package cezve.runtime;

/** Stack traces, which are recorded cheaply and looked up only if someone reads them. */
public final class Traces {
    /** The words of each frame that {@link #frames} gives. Each text is an address and a length. */
    private static final int CLASS = 0, METHOD = 1, FILE = 3, LINE = 5, WORDS = 6;

    private Traces() {}

    /** Waits until each other thread has been seen with no method of this class in progress. */
    public static native void awaitOthersOutside(Class<?> type);

    /** The current stack. The frames that construct the owner will be left out. */
    public static native long[] record(Object owner);

    /** The stack of a thread, which is empty unless the handle is still its own. */
    private static native long[] recordOther(Thread thread, long handle);

    public static StackTraceElement[] of(Thread thread, long handle) {
        return handle == 0 ? new StackTraceElement[0] : elements(recordOther(thread, handle));
    }

    /** The message that a closed executable has for the null check at which a trace was recorded, or null. */
    public static native String nullMessage(long[] trace);

    private static native long[] frames(long[] trace);

    private static native Class<?> classOf(long id);

    private static native String text(long address, long length);

    public static StackTraceElement[] elements(long[] trace) {
        long[] frames = frames(trace);
        StackTraceElement[] elements = new StackTraceElement[frames.length / WORDS];
        for (int index = 0, at = 0; index < elements.length; index++, at += WORDS) {
            elements[index] = StackTraceElement_Traces.of(
                    classOf(frames[at + CLASS]),
                    text(frames[at + METHOD], frames[at + METHOD + 1]),
                    text(frames[at + FILE], frames[at + FILE + 1]),
                    (int) frames[at + LINE]);
        }
        return elements;
    }
}
