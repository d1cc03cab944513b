package java.lang;

import cezve.runtime.Numbers;

/** The originals go through {@code BigDecimal}. */
final class Math_Instructions {
    public static double fma(double a, double b, double c) {
        return Numbers.fmaDouble(a, b, c);
    }

    public static float fma(float a, float b, float c) {
        return Numbers.fmaFloat(a, b, c);
    }
}
