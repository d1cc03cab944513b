package java.util.zip;

import cezve.runtime.Zlib;

final class CRC32_Zlib {
    private static int update(int crc, int value) {
        return Zlib.crc32(crc, new byte[] {(byte) value}, 0, 1);
    }

    private static int updateBytes0(int crc, byte[] bytes, int offset, int length) {
        return Zlib.crc32(crc, bytes, offset, length);
    }

    private static int updateByteBuffer0(int crc, long address, int offset, int length) {
        return Zlib.crc32(crc, null, address + offset, length);
    }
}
