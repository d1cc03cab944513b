package java.lang.reflect;

import cezve.runtime.Added;
import cezve.runtime.Boxes;
import cezve.runtime.Slots;
import jdk.internal.misc.Unsafe;

/** The natives that reach an array's elements. */
final class Array_Elements {
    private static final long LENGTH_OFFSET = 8;

    private static native Object newArray(Class<?> component, int length);

    public static int getLength(Object array) {
        if (!array.getClass().isArray()) {
            throw new IllegalArgumentException("Argument is not an array");
        }
        return Unsafe.getUnsafe().getInt(array, LENGTH_OFFSET);
    }

    private static Object multiNewArray(Class<?> component, int[] dimensions) {
        if (component == null) {
            throw new NullPointerException();
        } else if (dimensions.length == 0 || dimensions.length > 255) {
            throw new IllegalArgumentException("Wrong number of dimensions");
        }
        int[] lengths = dimensions.clone();
        for (int length : lengths) {
            if (length < 0) {
                throw new NegativeArraySizeException(Integer.toString(length));
            }
        }
        for (int level = 1; level < lengths.length; level++) {
            component = newArray(component, 0).getClass();
        }
        return nested(component, lengths, 0);
    }

    @Added
    private static Object nested(Class<?> component, int[] lengths, int level) {
        Object array = newArray(component, lengths[level]);
        for (int index = 0; level + 1 < lengths.length && index < lengths[level]; index++) {
            ((Object[]) array)[index] = nested(component.getComponentType(), lengths, level + 1);
        }
        return array;
    }

    public static Object get(Object array, int index) {
        char letter = letterAt(array, index);
        return letter == 'L' ? ((Object[]) array)[index] : Boxes.box(letter, read(array, index, letter));
    }

    public static void set(Object array, int index, Object value) {
        if (letterAt(array, index) != 'L') {
            char letter = Boxes.letterIn(value);
            if (value == null) {
                throw new IllegalArgumentException();
            }
            write(array, index, letter, letter == 'L' ? 0 : Boxes.bitsIn(value));
        } else if (value == null || array.getClass().getComponentType().isInstance(value)) {
            ((Object[]) array)[index] = value;
        } else {
            throw new IllegalArgumentException("array element type mismatch");
        }
    }

    @Added
    private static char letterAt(Object array, int index) {
        if (index >= getLength(array) || index < 0) {
            throw new ArrayIndexOutOfBoundsException();
        }
        return Boxes.letterOf(array.getClass().getComponentType());
    }

    @Added
    private static long offset(int index, char letter) {
        return Unsafe.ARRAY_BYTE_BASE_OFFSET + (long) index * Slots.sizeOf(letter);
    }

    @Added
    private static long read(Object array, int index, char wanted) {
        if (array instanceof Object[]) {
            throw new IllegalArgumentException("Argument is not an array of primitive type");
        }
        char letter = letterAt(array, index);
        if (!Boxes.widens(letter, wanted)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return Boxes.widen(Slots.read(array, offset(index, letter), letter), letter, wanted);
    }

    @Added
    private static void write(Object array, int index, char given, long bits) {
        char letter = letterAt(array, index);
        if (!Boxes.widens(given, letter)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        Slots.write(array, offset(index, letter), letter, Boxes.widen(bits, given, letter));
    }

    public static boolean getBoolean(Object array, int index) {
        return read(array, index, 'Z') != 0;
    }

    public static void setBoolean(Object array, int index, boolean value) {
        write(array, index, 'Z', value ? 1 : 0);
    }

    public static byte getByte(Object array, int index) {
        return (byte) read(array, index, 'B');
    }

    public static void setByte(Object array, int index, byte value) {
        write(array, index, 'B', value);
    }

    public static char getChar(Object array, int index) {
        return (char) read(array, index, 'C');
    }

    public static void setChar(Object array, int index, char value) {
        write(array, index, 'C', value);
    }

    public static short getShort(Object array, int index) {
        return (short) read(array, index, 'S');
    }

    public static void setShort(Object array, int index, short value) {
        write(array, index, 'S', value);
    }

    public static int getInt(Object array, int index) {
        return (int) read(array, index, 'I');
    }

    public static void setInt(Object array, int index, int value) {
        write(array, index, 'I', value);
    }

    public static long getLong(Object array, int index) {
        return read(array, index, 'J');
    }

    public static void setLong(Object array, int index, long value) {
        write(array, index, 'J', value);
    }

    public static float getFloat(Object array, int index) {
        return Float.intBitsToFloat((int) read(array, index, 'F'));
    }

    public static void setFloat(Object array, int index, float value) {
        write(array, index, 'F', Float.floatToRawIntBits(value));
    }

    public static double getDouble(Object array, int index) {
        return Double.longBitsToDouble(read(array, index, 'D'));
    }

    public static void setDouble(Object array, int index, double value) {
        write(array, index, 'D', Double.doubleToRawLongBits(value));
    }
}
