package java.io;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;

public final class FileDescriptor_Posix {
    public int fd;
    public boolean append;

    private static long getHandle(int fd) {
        return -1;
    }

    /** Asked only of the standard descriptors, at build time. */
    private static boolean getAppend(int fd) {
        return false;
    }

    private void sync0() throws SyncFailedException {
        if (Posix.call(Linux.FSYNC, fd) < 0) {
            throw new SyncFailedException("sync failed");
        }
    }

    private void close0() throws IOException {
        int closing = fd;
        fd = -1;
        if (closing > 2) {
            Posix.check(Posix.close(closing));
        } else if (closing >= 0) {
            // A standard descriptor stays taken, or the next file to be opened would get its traffic.
            int sink = (int) Posix.check(Descriptors.open(Posix.AT_FDCWD, Posix.string("/dev/null"), Posix.O_WRONLY, 0));
            if (sink != closing) {
                Posix.call(Linux.DUP3, sink, closing);
                Posix.close(sink);
            }
        }
    }
}
