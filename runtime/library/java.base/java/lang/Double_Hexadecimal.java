package java.lang;

final class Double_Hexadecimal {
    /** The original trims zeros with a regular expression, which every format with a fraction would then carry. */
    public static String toHexString(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        long bits = Double.doubleToRawLongBits(value);
        long fraction = bits & (1L << 52) - 1;
        int exponent = Math.getExponent(value);
        boolean isNormal = exponent >= Double.MIN_EXPONENT;
        int digits = Math.max(1, 13 - Long.numberOfTrailingZeros(fraction) / 4);
        return (bits < 0 ? "-0x" : "0x") + (isNormal ? "1." : "0.")
                + Long.toHexString(1L << 52 | fraction).substring(1, 1 + digits)
                + "p" + (isNormal ? exponent : fraction == 0 ? 0 : Double.MIN_EXPONENT);
    }
}
