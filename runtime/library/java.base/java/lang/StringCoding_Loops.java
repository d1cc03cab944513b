package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Loops;

final class StringCoding_Loops {
    public static int countPositives(byte[] bytes, int from, int length) {
        if (length <= 0) {
            return length;
        }
        Loops.check(from, length, bytes.length);
        return Loops.countAscii(bytes, from, length);
    }

    public static int implEncodeISOArray(byte[] value, int from, byte[] bytes, int to, int length) {
        return narrow(value, value.length >> 1, from, bytes, to, length, 0xff);
    }

    public static int implEncodeAsciiArray(char[] chars, int from, byte[] bytes, int to, int length) {
        return narrow(chars, chars.length, from, bytes, to, length, 0x7f);
    }

    @Added
    static int narrow(Object chars, int charCount, int from, byte[] bytes, int to, int length, int limit) {
        if (length <= 0) {
            return 0;
        }
        Loops.check(from, length, charCount);
        Loops.check(to, length, bytes.length);
        return Loops.narrow(chars, from, bytes, to, length, limit);
    }
}
