package cezve.runtime;

/**
 * Tokens that keep optional code out of a closed executable. The analysis folds {@code instanceof} of a class with no
 * instance, so code behind such a test is compiled only if the image holds the token or live code makes one.
 */
public final class Uses {
    private Uses() {}

    /** A format specifier for a date or time. */
    public static final class Dates {}

    /** A format specifier for an integer. */
    public static final class Integers {}

    /** A format specifier for a floating-point number. */
    public static final class Fractions {}

    /** A format specifier whose result is in capitals. */
    public static final class Capitals {}

    /** A parallel stream. */
    public static final class Parallelism {}

    /** A locale with extensions of its own, which may choose other digits or another region. */
    public static final class LocaleExtensions {}
}
