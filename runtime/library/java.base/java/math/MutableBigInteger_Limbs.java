package java.math;

import cezve.runtime.Crypto;
import cezve.runtime.Loops;

/** The original divides 32 bits at a time. */
final class MutableBigInteger_Limbs {
    private static final int LONG_DIVIDEND = 8;

    int[] value;
    int intLen;
    int offset;

    private native int original$divideOneWord(int divisor, MutableBigInteger quotient);

    int divideOneWord(int divisor, MutableBigInteger quotient) {
        if (intLen < LONG_DIVIDEND || divisor == 0 || quotient.value == value) {
            return original$divideOneWord(divisor, quotient);
        }
        Loops.check(offset, intLen, value.length);
        if (quotient.value.length < intLen) {
            quotient.value = new int[intLen];
        }
        int remainder = Crypto.divide(value, offset, intLen, divisor, quotient.value);
        quotient.offset = 0;
        quotient.intLen = intLen;
        quotient.normalize();
        return remainder;
    }
}
