package cezve.runtime;

/** The current thread's frames, for {@code StackWalker}. */
public final class Frames {
    /** The numbers of one frame. The line is zero, and the bytecode index negative, where it is unknown. */
    public static final int CLASS = 0, SLOT = 1, LINE = 2, BCI = 3, SIZE = 4;

    private Frames() {}

    /** Up to {@code limit} frames, the innermost first. */
    public static native int[] capture(boolean withHidden, int limit);

    /** Like {@link Traces#nullMessage}, from the class file. */
    public static native String nullMessage(long[] trace);

    public static native Class<?> classOf(int number);
}
