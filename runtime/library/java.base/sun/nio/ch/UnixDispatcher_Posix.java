package sun.nio.ch;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;

final class UnixDispatcher_Posix {
    static void init() {}

    private static void close0(FileDescriptor fd) throws IOException {
        UnixFileDispatcherImpl_Posix.closeIntFD(Descriptors.of(fd));
    }

    /** Keeps the number taken while other threads may still use it, with a socket whose other end is closed. */
    private static void preClose0(FileDescriptor fd) throws IOException {
        int[] ends = new int[2];
        Posix.check(Posix.call(Linux.SOCKETPAIR, Sockets.AF_UNIX, Sockets.SOCK_STREAM, 0, Posix.address(ends)));
        Posix.close(ends[1]);
        long result = Posix.call(Linux.DUP3, ends[0], Descriptors.of(fd));
        Posix.close(ends[0]);
        Posix.check(result);
    }
}
