package java.lang;

import cezve.runtime.Loops;

final class StringLatin1_Loops {
    public static boolean equals(byte[] value, byte[] other) {
        return value.length == other.length && Loops.equals(value, other);
    }

    private static int indexOfChar(byte[] value, int character, int from, int to) {
        if (from >= to) {
            return -1;
        }
        Loops.check(from, to - from, value.length);
        return Loops.findByte(value, from, to, character);
    }

    public static int indexOf(byte[] value, int length, byte[] wanted, int wantedLength, int from) {
        if (length - from < wantedLength) {
            return -1;
        }
        Loops.check(from, length - from, value.length);
        Loops.check(0, wantedLength, wanted.length);
        return Loops.findBytes(value, from, length, wanted, wantedLength);
    }

    public static void inflate(byte[] bytes, int from, char[] chars, int to, int length) {
        if (length > 0) {
            Loops.check(from, length, bytes.length);
            Loops.check(to, length, chars.length);
            Loops.widen(bytes, from, chars, to, length);
        }
    }
}
