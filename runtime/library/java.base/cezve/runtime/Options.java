package cezve.runtime;

/** The options that the executable was built and started with. */
public final class Options {
    private Options() {}

    /** The text after {@code -D} in the options that have it, with the build's first. Null past the last one. */
    public static native byte[] property(int index);
}
