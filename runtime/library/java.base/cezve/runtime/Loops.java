package cezve.runtime;

/**
 * Vectorised loops over primitive arrays. Nothing is checked here. An array of "chars" may also be a {@code byte[]} that
 * holds UTF-16, and its indices then count characters. A search that finds nothing gives -1.
 */
public final class Loops {
    private Loops() {}

    /** Whether two arrays have the same length and contents. */
    public static native boolean equals(byte[] first, byte[] second);

    /** The first byte that differs between two ranges, given as {@link Memory} gives places. */
    public static native long mismatch(Object first, long firstOffset, Object second, long secondOffset, long bytes);

    public static native int hashUnsignedBytes(byte[] array, int from, int length, int hash);

    public static native int hashBytes(byte[] array, int from, int length, int hash);

    public static native int hashChars(Object array, int from, int length, int hash);

    public static native int hashInts(int[] array, int from, int length, int hash);

    public static native int findByte(byte[] array, int from, int to, int value);

    public static native int findChar(Object array, int from, int to, int value);

    public static native int findBytes(byte[] array, int from, int to, byte[] wanted, int wantedLength);

    /** The length of the longest prefix that is ASCII. */
    public static native int countAscii(byte[] array, int from, int length);

    public static native void widen(byte[] bytes, int from, Object chars, int to, int length);

    /** Copies characters to bytes until one is above the limit, and tells how many it copied. */
    public static native int narrow(Object chars, int from, byte[] bytes, int to, int length, int limit);

    /** Elements have 1, 2, 4 or 8 bytes. */
    public static native void fill(Object array, int from, int to, int elementSize, long value);

    public static native void sortInts(int[] array, int from, int to);

    public static native void sortLongs(long[] array, int from, int to);

    /** In the order of {@link Double#compare}. */
    public static native void sortDoubles(double[] array, int from, int to);

    /** The length is a multiple of three. */
    public static native void encodeBase64(byte[] bytes, int from, int length, byte[] text, int to, boolean isUrl);

    /** The length is a multiple of four. Gives false if a character is outside the alphabet, which has no padding. */
    public static native boolean decodeBase64(byte[] text, int from, int length, byte[] bytes, int to, boolean isUrl);

    /** Throws unless the range lies within an array of that many elements. */
    public static void check(int from, int length, int elements) {
        if ((from | length) < 0 || length > elements - from) {
            throw new ArrayIndexOutOfBoundsException(from < 0 ? from : Math.max(from, elements));
        }
    }
}
