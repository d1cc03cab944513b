package cezve.runtime;

/** Primitive values as reflection passes them: in boxes, or as 64 bits with the letter of their descriptor. */
public final class Boxes {
    private Boxes() {}

    /** {@code L} for any reference type. */
    public static char letterOf(Class<?> type) {
        return !type.isPrimitive() ? 'L' : type == int.class ? 'I' : type == long.class ? 'J' : type == boolean.class ? 'Z'
                : type == double.class ? 'D' : type == byte.class ? 'B' : type == char.class ? 'C'
                : type == float.class ? 'F' : type == short.class ? 'S' : 'V';
    }

    /** {@code L} unless it is a box. */
    public static char letterIn(Object box) {
        return box instanceof Integer ? 'I' : box instanceof Long ? 'J' : box instanceof Boolean ? 'Z'
                : box instanceof Double ? 'D' : box instanceof Byte ? 'B' : box instanceof Character ? 'C'
                : box instanceof Float ? 'F' : box instanceof Short ? 'S' : 'L';
    }

    public static long bitsIn(Object box) {
        return box instanceof Boolean value ? (value ? 1 : 0)
                : box instanceof Character value ? value.charValue()
                : box instanceof Float value ? Float.floatToRawIntBits(value)
                : box instanceof Double value ? Double.doubleToRawLongBits(value)
                : box instanceof Long value ? value.longValue()
                : box instanceof Integer value ? value.intValue()
                : box instanceof Short value ? value.shortValue() : ((Byte) box).byteValue();
    }

    /** Null for {@code void}. */
    public static Object box(char letter, long bits) {
        return switch (letter) {
            case 'Z' -> Boolean.valueOf((byte) bits != 0);
            case 'B' -> Byte.valueOf((byte) bits);
            case 'C' -> Character.valueOf((char) bits);
            case 'S' -> Short.valueOf((short) bits);
            case 'I' -> Integer.valueOf((int) bits);
            case 'J' -> Long.valueOf(bits);
            case 'F' -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case 'D' -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> null;
        };
    }

    /** Whether the types are primitive, and equal or related by a widening conversion. */
    public static boolean widens(char from, char to) {
        return from == to ? from != 'L' : rank(from) > 0 && rank(from) < rank(to) && to != 'C';
    }

    private static int rank(char letter) {
        return switch (letter) {
            case 'B' -> 1;
            case 'S', 'C' -> 2;
            case 'I' -> 3;
            case 'J' -> 4;
            case 'F' -> 5;
            case 'D' -> 6;
            default -> 0;
        };
    }

    /** The bits of an integer are its value. */
    public static long widen(long bits, char from, char to) {
        if (from == to || (to != 'F' && to != 'D')) {
            return bits;
        }
        if (to == 'F') {
            return Float.floatToRawIntBits((float) bits);
        }
        return Double.doubleToRawLongBits(from == 'F' ? (double) Float.intBitsToFloat((int) bits) : (double) bits);
    }
}
