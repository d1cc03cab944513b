package java.lang;

import cezve.runtime.Numbers;

final class Double_Bits {
    public static long doubleToRawLongBits(double value) {
        return Numbers.bitsOfDouble(value);
    }

    public static double longBitsToDouble(long bits) {
        return Numbers.doubleOfBits(bits);
    }
}
