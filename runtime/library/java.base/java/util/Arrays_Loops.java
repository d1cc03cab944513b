package java.util;

import cezve.runtime.Loops;

final class Arrays_Loops {
    static native void rangeCheck(int length, int from, int to);

    public static void fill(boolean[] array, boolean value) {
        Loops.fill(array, 0, array.length, 1, value ? 1 : 0);
    }

    public static void fill(boolean[] array, int from, int to, boolean value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 1, value ? 1 : 0);
    }

    public static void fill(byte[] array, byte value) {
        Loops.fill(array, 0, array.length, 1, value);
    }

    public static void fill(byte[] array, int from, int to, byte value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 1, value);
    }

    public static void fill(char[] array, char value) {
        Loops.fill(array, 0, array.length, 2, value);
    }

    public static void fill(char[] array, int from, int to, char value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 2, value);
    }

    public static void fill(short[] array, short value) {
        Loops.fill(array, 0, array.length, 2, value);
    }

    public static void fill(short[] array, int from, int to, short value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 2, value);
    }

    public static void fill(int[] array, int value) {
        Loops.fill(array, 0, array.length, 4, value);
    }

    public static void fill(int[] array, int from, int to, int value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 4, value);
    }

    public static void fill(long[] array, long value) {
        Loops.fill(array, 0, array.length, 8, value);
    }

    public static void fill(long[] array, int from, int to, long value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 8, value);
    }

    public static void fill(float[] array, float value) {
        Loops.fill(array, 0, array.length, 4, Float.floatToRawIntBits(value));
    }

    public static void fill(float[] array, int from, int to, float value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 4, Float.floatToRawIntBits(value));
    }

    public static void fill(double[] array, double value) {
        Loops.fill(array, 0, array.length, 8, Double.doubleToRawLongBits(value));
    }

    public static void fill(double[] array, int from, int to, double value) {
        rangeCheck(array.length, from, to);
        Loops.fill(array, from, to, 8, Double.doubleToRawLongBits(value));
    }

    public static void sort(int[] array) {
        Loops.sortInts(array, 0, array.length);
    }

    public static void sort(int[] array, int from, int to) {
        rangeCheck(array.length, from, to);
        Loops.sortInts(array, from, to);
    }

    public static void sort(long[] array) {
        Loops.sortLongs(array, 0, array.length);
    }

    public static void sort(long[] array, int from, int to) {
        rangeCheck(array.length, from, to);
        Loops.sortLongs(array, from, to);
    }

    public static void sort(double[] array) {
        Loops.sortDoubles(array, 0, array.length);
    }

    public static void sort(double[] array, int from, int to) {
        rangeCheck(array.length, from, to);
        Loops.sortDoubles(array, from, to);
    }
}
