package java.util.zip;

import static cezve.runtime.Posix.address;

import cezve.runtime.Zlib;

final class Inflater_Zlib {
    private int inputConsumed;
    private int outputConsumed;

    private static long init(boolean raw) {
        long stream = Zlib.allocate();
        Zlib.check(stream, Zlib.inflateInit(stream, Zlib.windowBits(raw)));
        return stream;
    }

    private static void setDictionary(long stream, byte[] bytes, int offset, int length) {
        setDictionaryBuffer(stream, address(bytes) + offset, length);
    }

    private static void setDictionaryBuffer(long stream, long dictionary, int length) {
        Zlib.check(stream, Zlib.inflateSetDictionary(stream, dictionary, length));
    }

    private long inflateBytesBytes(long stream, byte[] input, int inputOffset, int inputLength, byte[] output,
            int outputOffset, int outputLength) throws DataFormatException {
        return inflateBufferBytes(stream, address(input) + inputOffset, inputLength, output, outputOffset, outputLength);
    }

    private long inflateBytesBuffer(long stream, byte[] input, int inputOffset, int inputLength, long output,
            int outputLength) throws DataFormatException {
        return inflateBufferBuffer(stream, address(input) + inputOffset, inputLength, output, outputLength);
    }

    private long inflateBufferBytes(long stream, long input, int inputLength, byte[] output, int outputOffset,
            int outputLength) throws DataFormatException {
        return inflateBufferBuffer(stream, input, inputLength, address(output) + outputOffset, outputLength);
    }

    private long inflateBufferBuffer(long stream, long input, int inputLength, long output, int outputLength)
            throws DataFormatException {
        int code = Zlib.inflate(stream, input, inputLength, output, outputLength);
        int read = inputLength - Zlib.inputLeft(stream);
        int written = outputLength - Zlib.outputLeft(stream);
        if (code == Zlib.DATA_ERROR) {
            inputConsumed = read;
            outputConsumed = written;
            throw new DataFormatException(Zlib.message(stream));
        }
        Zlib.check(stream, code);
        return Zlib.outcome(read, written, code == Zlib.STREAM_END, code == Zlib.NEED_DICT);
    }

    private static int getAdler(long stream) {
        return Zlib.adler(stream);
    }

    private static void reset(long stream) {
        Zlib.check(stream, Zlib.inflateReset(stream));
    }

    private static void end(long stream) {
        Zlib.inflateEnd(stream);
        Zlib.free(stream);
    }
}
