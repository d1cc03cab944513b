package java.nio;

import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;

final class MappedMemoryUtils_Posix {
    private static final int MADV_WILLNEED = 3;
    private static final int MADV_DONTNEED = 4;
    private static final int MS_SYNC = 4;

    private static boolean isLoaded0(long address, long length, long pageCount) throws IOException {
        byte[] pages = new byte[Math.toIntExact(pageCount)];
        Posix.check(Posix.call(Linux.MINCORE, address, length, Posix.address(pages)));
        for (byte page : pages) {
            if ((page & 1) == 0) {
                return false;
            }
        }
        return true;
    }

    private static void load0(long address, long length) throws IOException {
        Posix.check(Posix.call(Linux.MADVISE, address, length, MADV_WILLNEED));
    }

    private static void unload0(long address, long length) throws IOException {
        Posix.check(Posix.call(Linux.MADVISE, address, length, MADV_DONTNEED));
    }

    private static void force0(FileDescriptor fd, long address, long length) throws IOException {
        Posix.check(Posix.call(Linux.MSYNC, address, length, MS_SYNC));
    }
}
