package java.lang;

import cezve.runtime.Numbers;

final class Float_Bits {
    public static int floatToRawIntBits(float value) {
        return Numbers.bitsOfFloat(value);
    }

    public static float intBitsToFloat(int bits) {
        return Numbers.floatOfBits(bits);
    }
}
