package java.lang;

final class Long_Unsigned {
    /** The original turns to {@code BigInteger} for the less usual radixes. */
    public static String toUnsignedString(long value, int radix) {
        if (value >= 0) {
            return Long.toString(value, radix);
        }
        int base = radix < Character.MIN_RADIX || radix > Character.MAX_RADIX ? 10 : radix;
        long leading = Long.divideUnsigned(value, base);
        return Long.toString(leading, base) + Character.forDigit((int) (value - leading * base), base);
    }
}
