package cezve.runtime;

/**
 * The inner loops of digests, ciphers and big numbers, over the JDK's own state. The JDK has checked every range. One
 * that gives a boolean gives false, and does nothing, on a processor without the instructions.
 */
public final class Crypto {
    private Crypto() {}

    public static native void sha1(byte[] block, int offset, int[] state);

    public static native void sha256(byte[] block, int offset, int[] state);

    public static native void sha512(byte[] block, int offset, long[] state);

    public static native boolean encrypt(int[] keys, byte[] in, int from, byte[] out, int to);

    public static native boolean decrypt(int[] keys, byte[] in, int from, byte[] out, int to);

    /** AES in counter mode, from the counter with these halves. */
    public static native boolean count(int[] keys, long high, long low, byte[] in, int from, byte[] out, int to, int blocks);

    public static native boolean ghash(long[] key, byte[] in, int from, int blocks, long[] state);

    /** Magnitudes have their most significant word first. */
    public static native void multiply(int[] x, int xLength, int[] y, int yLength, int[] product);

    /** The divisor is unsigned, and not zero. Gives the remainder. */
    public static native int divide(int[] x, int from, int length, int divisor, int[] quotient);

    public static native void montgomery(int[] x, int[] y, int[] modulus, int length, long inverse, int[] product);
}
