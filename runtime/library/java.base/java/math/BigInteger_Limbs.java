package java.math;

import cezve.runtime.Crypto;

/** The originals multiply 32 bits at a time. */
final class BigInteger_Limbs {
    /** Smaller products do not repay the change to wider limbs. */
    private static final int WIDE_PRODUCT = 24;

    private static int[] implMultiplyToLen(int[] x, int xLength, int[] y, int yLength, int[] product) {
        if ((long) xLength * yLength < WIDE_PRODUCT) {
            return original$implMultiplyToLen(x, xLength, y, yLength, product);
        }
        Crypto.multiply(x, xLength, y, yLength, product);
        return product;
    }

    private static int[] implSquareToLen(int[] x, int length, int[] product, int productLength) {
        return implMultiplyToLen(x, length, x, length, product);
    }

    private static int[] implMontgomeryMultiply(int[] x, int[] y, int[] modulus, int length, long inverse, int[] product) {
        Crypto.montgomery(x, y, modulus, length, inverse, product);
        return product;
    }

    private static int[] implMontgomerySquare(int[] x, int[] modulus, int length, long inverse, int[] product) {
        return implMontgomeryMultiply(x, x, modulus, length, inverse, product);
    }

    private static native int[] original$implMultiplyToLen(int[] x, int xLength, int[] y, int yLength, int[] product);
}
