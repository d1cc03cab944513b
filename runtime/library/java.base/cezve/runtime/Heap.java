package cezve.runtime;

/** The collector. */
public final class Heap {
    private Heap() {}

    /** In bytes. */
    public static native long limit();
}
