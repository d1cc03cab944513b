package jdk.internal.util;

import cezve.runtime.Loops;

final class ArraysSupport_Loops {
    /** The complement of the number of elements left unchecked, which is none, says that the ranges match. */
    public static int vectorizedMismatch(Object first, long firstOffset, Object second, long secondOffset, int length, int log2Size) {
        return (int) (Loops.mismatch(first, firstOffset, second, secondOffset, (long) length << log2Size) >> log2Size);
    }

    public static int hashCodeOfUnsigned(byte[] array, int from, int length, int hash) {
        Loops.check(from, length, array.length);
        return Loops.hashUnsignedBytes(array, from, length, hash);
    }

    public static int hashCodeOfUTF16(byte[] array, int from, int length, int hash) {
        Loops.check(from, length, array.length >> 1);
        return Loops.hashChars(array, from, length, hash);
    }

    public static int hashCode(byte[] array, int from, int length, int hash) {
        Loops.check(from, length, array.length);
        return Loops.hashBytes(array, from, length, hash);
    }

    public static int hashCode(char[] array, int from, int length, int hash) {
        Loops.check(from, length, array.length);
        return Loops.hashChars(array, from, length, hash);
    }

    public static int hashCode(int[] array, int from, int length, int hash) {
        Loops.check(from, length, array.length);
        return Loops.hashInts(array, from, length, hash);
    }
}
