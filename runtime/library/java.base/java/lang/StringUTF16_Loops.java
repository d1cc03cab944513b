package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Loops;
import cezve.runtime.Memory;

final class StringUTF16_Loops {
    public static native byte[] newBytesFor(int length);

    public static byte[] toBytes(char[] chars, int from, int length) {
        byte[] value = newBytesFor(length);
        copy(chars, chars.length, from, value, length, 0, length);
        return value;
    }

    public static void getChars(byte[] value, int start, int end, char[] chars, int to) {
        copy(value, value.length >> 1, start, chars, chars.length, to, end - start);
    }

    @Added
    private static void copy(Object source, int sourceLength, int from, Object target, int targetLength, int to, int length) {
        if (length > 0) {
            Loops.check(from, length, sourceLength);
            Loops.check(to, length, targetLength);
            Memory.copy(2L * length, source, Memory.ELEMENTS + 2L * from, target, Memory.ELEMENTS + 2L * to);
        }
    }

    public static int compress(char[] chars, int from, byte[] bytes, int to, int length) {
        return StringCoding_Loops.narrow(chars, chars.length, from, bytes, to, length, 0xff);
    }

    public static int compress(byte[] value, int from, byte[] bytes, int to, int length) {
        return StringCoding_Loops.narrow(value, value.length >> 1, from, bytes, to, length, 0xff);
    }

    public static void inflate(byte[] bytes, int from, byte[] value, int to, int length) {
        if (length > 0) {
            Loops.check(from, length, bytes.length);
            Loops.check(to, length, value.length >> 1);
            Loops.widen(bytes, from, value, to, length);
        }
    }

    private static int indexOfChar(byte[] value, int character, int from, int to) {
        if (from >= to) {
            return -1;
        }
        Loops.check(from, to - from, value.length >> 1);
        return Loops.findChar(value, from, to, character);
    }
}
