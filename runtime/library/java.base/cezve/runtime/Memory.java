package cezve.runtime;

/**
 * Unchecked access to memory. A place is an object and an offset, or null and an address. Every load acquires and every
 * store releases.
 *
 * <p>A method that starts with a place touches one word there, which is how the compiler tracks it at build time.
 */
public final class Memory {
    /** The offset of an array's first element. */
    public static final int ELEMENTS = 16;

    public static final int REFERENCE_SIZE = 8;

    private Memory() {}

    /** Loads 1, 2, 4 or 8 bytes, and fills the rest with zeros. */
    public static native long get(Object base, long offset, int size);

    public static native void put(Object base, long offset, int size, long value);

    public static native Object getReference(Object base, long offset);

    public static native void putReference(Object base, long offset, Object value);

    public static native int exchangeInt(Object base, long offset, int expected, int value);

    public static native long exchangeLong(Object base, long offset, long expected, long value);

    public static native Object exchangeReference(Object base, long offset, Object expected, Object value);

    public static native void fence();

    /** The ranges may overlap, and hold no references. */
    public static native void copy(long bytes, Object from, long fromOffset, Object to, long toOffset);

    /** Reverses the bytes of each element in a range. */
    public static native void swap(long bytes, Object base, long offset, int elementSize);

    public static native void fill(long bytes, Object base, long offset, byte value);

    /** As C's {@code realloc}. */
    public static native long reallocate(long address, long bytes);

    public static native void free(long address);
}
