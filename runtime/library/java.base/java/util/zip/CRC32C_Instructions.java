package java.util.zip;

import cezve.runtime.Zlib;

/** The JDK keeps the checksum inverted between updates. */
final class CRC32C_Instructions {
    private static int updateBytes(int crc, byte[] bytes, int from, int to) {
        return ~Zlib.crc32c(~crc, bytes, from, to - from);
    }

    private static int updateDirectByteBuffer(int crc, long address, int from, int to) {
        return ~Zlib.crc32c(~crc, null, address + from, to - from);
    }
}
