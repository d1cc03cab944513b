package java.util.zip;

import cezve.runtime.Zlib;

final class Adler32_Zlib {
    private static int update(int adler, int value) {
        return Zlib.adler32(adler, new byte[] {(byte) value}, 0, 1);
    }

    private static int updateBytes(int adler, byte[] bytes, int offset, int length) {
        return Zlib.adler32(adler, bytes, offset, length);
    }

    private static int updateByteBuffer(int adler, long address, int offset, int length) {
        return Zlib.adler32(adler, null, address + offset, length);
    }
}
