package java.nio.charset;

import cezve.runtime.Added;

/** Errors of more than four bytes are too rare to deserve a concurrent map in every program. */
final class CoderResult_Uncached {
    private static final int CR_MALFORMED = 2, CR_UNMAPPABLE = 3;

    private static CoderResult_Uncached[] malformed4, unmappable4;

    private CoderResult_Uncached(int type, int length) {}

    public static CoderResult malformedForLength(int length) {
        return error(CR_MALFORMED, malformed4, length);
    }

    public static CoderResult unmappableForLength(int length) {
        return error(CR_UNMAPPABLE, unmappable4, length);
    }

    @Added
    private static CoderResult error(int type, Object[] shortOnes, int length) {
        if (length <= 0) {
            throw new IllegalArgumentException("Non-positive length");
        }
        return (CoderResult) (length <= shortOnes.length ? shortOnes[length - 1] : new CoderResult_Uncached(type, length));
    }
}
