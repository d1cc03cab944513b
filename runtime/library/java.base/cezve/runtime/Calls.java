package cezve.runtime;

/** Calls of methods that are chosen at run time. An entry is an address that follows Java's calling convention. */
public final class Calls {
    /** How many words {@link #call} takes. */
    static final int IN_REGISTERS = 5;

    private Calls() {}

    static native long entry(Class<?> type, int slot);

    /** The entry of what a virtual or interface call runs on this receiver. */
    static native long selected(Class<?> type, int slot, Object receiver);

    /** The entry of the adapter between a call site and a variable handle, or zero. */
    public static native long adapter(Object handle, Class<?> site);

    /** Calls a method, which ignores the words that it does not take. */
    static native long call(long entry, long a, long b, long c, long d, long e);

    static native long spread(long entry, long[] words);

    /** Good for as long as the stack has the object or this word. */
    static native long addressOf(Object object);

    static native Object objectAt(long address);
}
