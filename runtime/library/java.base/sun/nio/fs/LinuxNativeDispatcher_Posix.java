package sun.nio.fs;

import cezve.runtime.Libc;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import sun.nio.ch.IOStatus;

final class LinuxNativeDispatcher_Posix {
    private static void init() {}

    private static long setmntent0(long path, long mode) throws UnixException {
        return UnixNativeDispatcher_Posix.checkPointer(Libc.setmntent(path, mode));
    }

    static int getmntent0(long stream, UnixMountEntry into, long buffer, int size) {
        long[] entry = new long[5];
        if (Libc.getmntent_r(stream, Posix.address(entry), buffer, size) <= 0) {
            return -1;
        }
        ((UnixMountEntry_Posix) (Object) into).fill(entry);
        return 0;
    }

    static void endmntent(long stream) {
        Libc.endmntent(stream);
    }

    static int posix_fadvise(int fd, long offset, long length, int advice) {
        return (int) -Posix.call(Linux.FADVISE, fd, offset, length, advice);
    }

    /** Copies inside the kernel. If that fails, the caller goes on from the same positions through a buffer. */
    static int directCopy0(int target, int source, long cancelled) throws UnixException {
        long step = cancelled == 0 ? 0x7ffff000 : 1 << 20;
        for (long total = 0, count; ; total += count) {
            count = Posix.call(Linux.COPY_FILE_RANGE, source, 0, target, 0, step, 0);
            if (count <= 0) {
                // Files that the kernel makes up, as in /proc, look empty to this call.
                return count == 0 && total > 0 ? 0 : IOStatus.UNSUPPORTED_CASE;
            }
            UnixFileSystem_Posix.checkCancelled(cancelled);
        }
    }
}
