package cezve.runtime;

/** Calls of methods that are chosen at run time. An entry is an address that follows Java's calling convention. */
public final class Calls {
    private Calls() {}

    static native long entry(Class<?> type, int slot);

    /** The entry of what a virtual or interface call runs on this receiver. */
    static native long selected(Class<?> type, int slot, Object receiver);

    /** The entry of the adapter between a call site and a variable handle, or zero. */
    public static native long adapter(Object handle, Class<?> site);

    /**
     * Gives the bits of a primitive result. {@code sizes} has zero for each argument that is a reference; any other is
     * a box of exactly the parameter's type, and the number is its size, negated if it is signed.
     */
    static native long forBits(long entry, Object[] arguments, byte[] sizes);

    static native Object forObject(long entry, Object[] arguments, byte[] sizes);
}
