package sun.nio.ch;

import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.PortUnreachableException;

/** How the outcome of a system call is told to the channels: as an {@link IOStatus} or as an exception. */
final class Transfers {
    private Transfers() {}

    static long call(int number, FileDescriptor fd, long a, long b, long c) {
        return Posix.interruptible(number, Descriptors.of(fd), a, b, c, 0, 0);
    }

    static long status(long result) throws IOException {
        return result == Errno.EAGAIN ? IOStatus.UNAVAILABLE : result == Errno.EINTR ? IOStatus.INTERRUPTED : Posix.check(result);
    }

    static long readStatus(long result) throws IOException {
        return result == 0 ? IOStatus.EOF : status(result);
    }

    static int connectStatus(long result) throws IOException {
        return result == Errno.EINPROGRESS ? IOStatus.UNAVAILABLE : result == Errno.EINTR ? IOStatus.INTERRUPTED : Sockets.check(result) + 1;
    }

    /** On a datagram socket, a refused connection is the answer to an earlier packet. */
    static long checkPort(long result) throws PortUnreachableException {
        if (result == Errno.ECONNREFUSED) {
            throw new PortUnreachableException();
        }
        return result;
    }

    /** Gives 1 for a new connection, and otherwise a status. */
    static int accept(FileDescriptor listener, FileDescriptor accepted, byte[] peer) throws IOException {
        long result;
        do {
            result = Sockets.query(Linux.ACCEPT4, Descriptors.of(listener), peer);
        } while (result == Errno.ECONNABORTED);
        if (result < 0) {
            return (int) status(result);
        }
        Descriptors.set(accepted, (int) result);
        return 1;
    }
}
