package cezve.runtime;

/** Floating-point functions, as C has them. Where one is an instruction, compiled code uses that instead. */
public final class Numbers {
    private Numbers() {}

    public static native int bitsOfFloat(float value);

    public static native float floatOfBits(int bits);

    public static native long bitsOfDouble(double value);

    public static native double doubleOfBits(long bits);

    public static native double sqrt(double value);

    public static native double fmaDouble(double a, double b, double c);

    public static native float fmaFloat(float a, float b, float c);

    public static native double sin(double value);

    public static native double cos(double value);

    public static native double tan(double value);

    public static native double exp(double value);

    public static native double log(double value);

    public static native double pow(double base, double exponent);
}
