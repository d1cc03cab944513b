package cezve.runtime;

/** The dynamic linker. Names end with a zero. */
public final class Libraries {
    private Libraries() {}

    /** Gives zero if it fails. */
    public static native long open(byte[] path);

    /** The address of the message for this thread's latest failure. */
    public static native long lastError();

    /** The executable or the shared library that holds the program. */
    public static native long own();

    public static native long find(long library, byte[] name);

    public static native void close(long library);

    /** Calls {@code JNI_OnLoad} or {@code JNI_OnUnload}, which finds classes as {@code from} does. */
    public static native int runHook(long hook, Class<?> from);
}
