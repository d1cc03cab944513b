package cezve.runtime;

/** The options that the executable was built and started with. */
public final class Options {
    private Options() {}

    /** The text after {@code -D} in the options that have it, with the build's first. Null past the last one. */
    public static native byte[] property(int index);

    /** Each {@code -ea} or {@code -da} as a sign, then the class or package that it names. Null past the last one. */
    static native byte[] assertion(int index);
}
