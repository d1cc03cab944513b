package cezve.runtime;

/** Arithmetic that is one instruction. Compiled code uses the instruction, so these serve the interpreter. */
public final class Numbers {
    private Numbers() {}

    public static native int bitsOfFloat(float value);

    public static native float floatOfBits(int bits);

    public static native long bitsOfDouble(double value);

    public static native double doubleOfBits(long bits);

    public static native double sqrt(double value);

    public static native double fmaDouble(double a, double b, double c);

    public static native float fmaFloat(float a, float b, float c);
}
