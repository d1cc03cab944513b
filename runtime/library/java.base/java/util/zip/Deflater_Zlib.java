package java.util.zip;

import static cezve.runtime.Posix.address;

import cezve.runtime.Zlib;

final class Deflater_Zlib {
    private static long init(int level, int strategy, boolean raw) {
        long stream = Zlib.allocate();
        Zlib.check(stream, Zlib.deflateInit(stream, level, Zlib.windowBits(raw), strategy));
        return stream;
    }

    private static void setDictionary(long stream, byte[] bytes, int offset, int length) {
        setDictionaryBuffer(stream, address(bytes) + offset, length);
    }

    private static void setDictionaryBuffer(long stream, long dictionary, int length) {
        Zlib.check(stream, Zlib.deflateSetDictionary(stream, dictionary, length));
    }

    private long deflateBytesBytes(long stream, byte[] input, int inputOffset, int inputLength, byte[] output,
            int outputOffset, int outputLength, int flush, int change) {
        long start = address(input) + inputOffset;
        return deflateBufferBytes(stream, start, inputLength, output, outputOffset, outputLength, flush, change);
    }

    private long deflateBytesBuffer(long stream, byte[] input, int inputOffset, int inputLength, long output,
            int outputLength, int flush, int change) {
        return deflateBufferBuffer(stream, address(input) + inputOffset, inputLength, output, outputLength, flush, change);
    }

    private long deflateBufferBytes(long stream, long input, int inputLength, byte[] output, int outputOffset,
            int outputLength, int flush, int change) {
        return deflateBufferBuffer(stream, input, inputLength, address(output) + outputOffset, outputLength, flush, change);
    }

    /** If the low bit of {@code change} is set, the others hold a new strategy and level to switch to first. */
    private long deflateBufferBuffer(long stream, long input, int inputLength, long output, int outputLength, int flush,
            int change) {
        boolean changing = (change & 1) != 0;
        int code = changing
                ? Zlib.deflateParams(stream, input, inputLength, output, outputLength, change >> 3, change >> 1 & 3)
                : Zlib.deflate(stream, input, inputLength, output, outputLength, flush);
        Zlib.check(stream, code);
        int read = inputLength - Zlib.inputLeft(stream);
        int written = outputLength - Zlib.outputLeft(stream);
        return Zlib.outcome(read, written, code == Zlib.STREAM_END, changing && code == Zlib.BUF_ERROR);
    }

    private static int getAdler(long stream) {
        return Zlib.adler(stream);
    }

    private static void reset(long stream) {
        Zlib.check(stream, Zlib.deflateReset(stream));
    }

    private static void end(long stream) {
        Zlib.deflateEnd(stream);
        Zlib.free(stream);
    }
}
