package cezve.runtime;

/** The collector. Sizes are in bytes. */
public final class Heap {
    private Heap() {}

    public static native long limit();

    public static native long committed();

    public static native long used();

    public static native void collect();
}
