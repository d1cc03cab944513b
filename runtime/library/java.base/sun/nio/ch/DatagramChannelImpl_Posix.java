package sun.nio.ch;

import cezve.runtime.Added;
import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;

final class DatagramChannelImpl_Posix {
    private static final int LONGEST_PACKET = 65536;

    /** Connecting to an address of no family dissolves the association. */
    static void disconnect0(FileDescriptor fd, boolean isIPv6) throws IOException {
        Sockets.check(Posix.call(Linux.CONNECT, Descriptors.of(fd), Posix.address(new byte[28]), 28));
    }

    static int receive0(FileDescriptor fd, long address, int length, long sender, boolean connected)
            throws IOException {
        long result;
        do {
            long senderSize = Posix.address(new int[] {28});
            result = Posix.interruptible(
                    Linux.RECVFROM, Descriptors.of(fd), address, Math.min(length, LONGEST_PACKET), 0, sender, senderSize);
        } while (result == Errno.ECONNREFUSED && !connected);
        return status(result);
    }

    static int send0(FileDescriptor fd, long address, int length, long target, int targetSize) throws IOException {
        return status(Posix.interruptible(
                Linux.SENDTO, Descriptors.of(fd), address, Math.min(length, LONGEST_PACKET), 0, target, targetSize));
    }

    @Added
    private static int status(long result) throws IOException {
        boolean later = result == Errno.EAGAIN || result == Errno.EINTR;
        return later ? (int) Transfers.status(result) : Sockets.check(Transfers.checkPort(result));
    }
}
