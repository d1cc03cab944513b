package sun.nio.ch;

import static sun.nio.ch.Transfers.call;

import cezve.runtime.Added;
import cezve.runtime.Errno;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;
import sun.net.ConnectionResetException;

final class SocketDispatcher_Posix {
    static int read0(FileDescriptor fd, long address, int length) throws IOException {
        return (int) Transfers.readStatus(checkReset(call(Linux.READ, fd, address, length, 0)));
    }

    static long readv0(FileDescriptor fd, long vectors, int count) throws IOException {
        return Transfers.readStatus(checkReset(call(Linux.READV, fd, vectors, count, 0)));
    }

    static int write0(FileDescriptor fd, long address, int length) throws IOException {
        return UnixFileDispatcherImpl_Posix.write0(fd, address, length);
    }

    static long writev0(FileDescriptor fd, long vectors, int count) throws IOException {
        return UnixFileDispatcherImpl_Posix.writev0(fd, vectors, count);
    }

    @Added
    private static long checkReset(long result) throws IOException {
        if (result == Errno.ECONNRESET) {
            throw new ConnectionResetException("Connection reset");
        }
        return result;
    }
}
