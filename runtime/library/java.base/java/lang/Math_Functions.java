package java.lang;

import cezve.runtime.Numbers;

/**
 * HotSpot replaces these too. The C library's results are nearly always HotSpot's to the last bit, which those of {@link
 * StrictMath} are not, and the original {@code fma} goes through {@code BigDecimal}.
 */
final class Math_Functions {
    public static double fma(double a, double b, double c) {
        return Numbers.fmaDouble(a, b, c);
    }

    public static float fma(float a, float b, float c) {
        return Numbers.fmaFloat(a, b, c);
    }

    public static double sin(double value) {
        return Numbers.sin(value);
    }

    public static double cos(double value) {
        return Numbers.cos(value);
    }

    public static double tan(double value) {
        return Numbers.tan(value);
    }

    public static double exp(double value) {
        return Numbers.exp(value);
    }

    public static double log(double value) {
        return Numbers.log(value);
    }

    public static double pow(double base, double exponent) {
        if (exponent == 2) {
            return base * base;
        }
        // C says that these are one.
        return Math.abs(base) == 1 && !Double.isFinite(exponent) ? Double.NaN : Numbers.pow(base, exponent);
    }
}
