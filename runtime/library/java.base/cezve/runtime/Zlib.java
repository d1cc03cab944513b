package cezve.runtime;

import jdk.internal.misc.Unsafe;

/** zlib. A stream is the address of a {@code z_stream}, and the functions return zlib's codes. */
public final class Zlib {
    public static final int OK = 0;
    public static final int STREAM_END = 1;
    public static final int NEED_DICT = 2;
    public static final int STREAM_ERROR = -2;
    public static final int DATA_ERROR = -3;
    public static final int MEM_ERROR = -4;
    public static final int BUF_ERROR = -5;

    private static final int STREAM_SIZE = 112;
    private static final int AVAIL_IN = 8;
    private static final int AVAIL_OUT = 32;
    private static final int MESSAGE = 48;
    private static final int ADLER = 96;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Zlib() {}

    public static long allocate() {
        long stream = UNSAFE.allocateMemory(STREAM_SIZE);
        UNSAFE.setMemory(stream, STREAM_SIZE, (byte) 0);
        return stream;
    }

    public static void free(long stream) {
        UNSAFE.freeMemory(stream);
    }

    /** A negative size asks for no header. */
    public static int windowBits(boolean raw) {
        return raw ? -15 : 15;
    }

    public static int inputLeft(long stream) {
        return UNSAFE.getInt(stream + AVAIL_IN);
    }

    public static int outputLeft(long stream) {
        return UNSAFE.getInt(stream + AVAIL_OUT);
    }

    public static int adler(long stream) {
        return (int) UNSAFE.getLong(stream + ADLER);
    }

    public static String message(long stream) {
        return CStrings.stringAt(UNSAFE.getLong(stream + MESSAGE));
    }

    /** How the JDK packs the outcome of one step. */
    public static long outcome(int read, int written, boolean finished, boolean flag) {
        return read | (long) written << 31 | (finished ? 1L << 62 : 0) | (flag ? 1L << 63 : 0);
    }

    public static void check(long stream, int code) {
        switch (code) {
            case OK, STREAM_END, NEED_DICT, BUF_ERROR -> {}
            case MEM_ERROR -> throw new OutOfMemoryError();
            case STREAM_ERROR, DATA_ERROR -> throw new IllegalArgumentException(message(stream));
            default -> throw new InternalError(message(stream));
        }
    }

    public static native int deflateInit(long stream, int level, int windowBits, int strategy);

    public static native int deflate(long stream, long input, int inputLength, long output, int outputLength, int flush);

    public static native int deflateParams(
            long stream, long input, int inputLength, long output, int outputLength, int level, int strategy);

    public static native int deflateSetDictionary(long stream, long dictionary, long length);

    public static native int deflateReset(long stream);

    public static native int deflateEnd(long stream);

    public static native int inflateInit(long stream, int windowBits);

    public static native int inflate(long stream, long input, int inputLength, long output, int outputLength);

    public static native int inflateSetDictionary(long stream, long dictionary, long length);

    public static native int inflateReset(long stream);

    public static native int inflateEnd(long stream);

    /** The bytes are those of an array from an offset, or with null those at an address. */
    public static native int crc32(int crc, byte[] array, long offset, int length);

    public static native int crc32c(int crc, byte[] array, long offset, int length);

    public static native int adler32(int adler, byte[] array, long offset, int length);
}
