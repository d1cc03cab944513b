package sun.nio.ch;

import cezve.runtime.Added;
import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.io.IOException;
import java.net.InetAddress;

final class InheritedChannel_Posix {
    private static final int SO_TYPE = 3;

    private static int dup(int fd) throws IOException {
        return (int) Posix.check(Posix.call(Linux.DUP, fd));
    }

    private static void dup2(int from, int to) throws IOException {
        Posix.check(from == to ? 0 : Posix.call(Linux.DUP3, from, to));
    }

    private static int open0(String path, int flags) throws IOException {
        return (int) Posix.check(Descriptors.open(Posix.AT_FDCWD, Posix.string(path), flags, 0));
    }

    private static void close0(int fd) throws IOException {
        Posix.check(Posix.close(fd));
    }

    private static int soType0(int fd) {
        int[] type = {-1};
        Sockets.getOption(fd, Sockets.SOL_SOCKET, SO_TYPE, type);
        return type[0];
    }

    private static int addressFamily(int fd) {
        byte[] address = new byte[Sockets.ADDRESS_SIZE];
        Sockets.query(Linux.GETSOCKNAME, fd, address);
        return switch (Sockets.family(address)) {
            case Sockets.AF_INET -> InheritedChannel.AF_INET;
            case Sockets.AF_INET6 -> InheritedChannel.AF_INET6;
            case Sockets.AF_UNIX -> InheritedChannel.AF_UNIX;
            default -> InheritedChannel.AF_UNKNOWN;
        };
    }

    private static InetAddress inetPeerAddress0(int fd) {
        return peer(fd) instanceof byte[] address ? Sockets.host(null, address) : null;
    }

    private static byte[] unixPeerAddress0(int fd) {
        return peer(fd) instanceof byte[] address ? Sockets.path(address) : null;
    }

    private static int peerPort0(int fd) {
        return peer(fd) instanceof byte[] address ? Sockets.port(address) : -1;
    }

    private static boolean isConnected(int fd) {
        return peer(fd) != null;
    }

    @Added
    private static byte[] peer(int fd) {
        byte[] address = new byte[Sockets.ADDRESS_SIZE];
        return Sockets.query(Linux.GETPEERNAME, fd, address) < 0 ? null : address;
    }
}
