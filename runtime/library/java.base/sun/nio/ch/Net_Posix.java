package sun.nio.ch;

import static cezve.runtime.Sockets.IPPROTO_IP;
import static cezve.runtime.Sockets.IPPROTO_IPV6;
import static cezve.runtime.Sockets.SOL_SOCKET;
import static cezve.runtime.Sockets.check;

import cezve.runtime.Added;
import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;

/** Making, connecting and waiting on IP sockets. */
final class Net_Posix {
    private static final int SO_REUSEADDR = 2;
    private static final int IP_MULTICAST_ALL = 49;
    private static final int IPV6_MULTICAST_HOPS = 18;
    private static final int IPV6_V6ONLY = 26;
    private static final int IPV6_MULTICAST_ALL = 29;
    private static final int MSG_OOB = 1;

    private static boolean isIPv6Available0() {
        return Sockets.hasIPv6();
    }

    private static boolean isReusePortAvailable0() {
        return true;
    }

    private static int isExclusiveBindAvailable() {
        return -1;
    }

    private static boolean shouldShutdownWriteBeforeClose0() {
        return false;
    }

    /** This throws {@link SocketException} although the original does not declare it. */
    private static int socket0(boolean preferIPv6, boolean stream, boolean reuse, boolean fastLoopback)
            throws SocketException {
        boolean isIPv6 = preferIPv6 && Net.isIPv6Available();
        int type = stream ? Sockets.SOCK_STREAM : Sockets.SOCK_DGRAM;
        int fd = check(Posix.call(Linux.SOCKET, isIPv6 ? Sockets.AF_INET6 : Sockets.AF_INET, type, 0));
        if (isIPv6) {
            Sockets.setOption(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
        }
        if (reuse) {
            Sockets.setOption(fd, SOL_SOCKET, SO_REUSEADDR, 1);
        }
        if (!stream) {
            // A socket gets only the groups that it has joined itself.
            Sockets.setOption(fd, IPPROTO_IP, IP_MULTICAST_ALL, 0);
            if (isIPv6) {
                Sockets.setOption(fd, IPPROTO_IPV6, IPV6_MULTICAST_ALL, 0);
                Sockets.setOption(fd, IPPROTO_IPV6, IPV6_MULTICAST_HOPS, 1);
            }
        }
        return fd;
    }

    private static void bind0(FileDescriptor fd, boolean preferIPv6, boolean exclusive, InetAddress host, int port)
            throws IOException {
        check(callWith(Linux.BIND, fd, preferIPv6, host, port));
    }

    private static int connect0(boolean preferIPv6, FileDescriptor fd, InetAddress host, int port) throws IOException {
        return Transfers.connectStatus(callWith(Linux.CONNECT, fd, preferIPv6, host, port));
    }

    @Added
    private static long callWith(int call, FileDescriptor fd, boolean preferIPv6, InetAddress host, int port)
            throws IOException {
        byte[] address = Sockets.encode(host, port, preferIPv6 && Net.isIPv6Available());
        return Transfers.call(call, fd, Posix.address(address), address.length, 0);
    }

    static void listen(FileDescriptor fd, int backlog) throws IOException {
        check(Transfers.call(Linux.LISTEN, fd, backlog, 0, 0));
    }

    public static int accept(FileDescriptor fd, FileDescriptor accepted, InetSocketAddress[] peer) throws IOException {
        byte[] address = new byte[Sockets.ADDRESS_SIZE];
        int status = Transfers.accept(fd, accepted, address);
        if (status > 0) {
            peer[0] = new InetSocketAddress(Sockets.host(null, address), Sockets.port(address));
        }
        return status;
    }

    static void shutdown(FileDescriptor fd, int direction) throws IOException {
        long result = Transfers.call(Linux.SHUTDOWN, fd, direction, 0, 0);
        check(result == Errno.ENOTCONN ? 0 : result);
    }

    private static int localPort(FileDescriptor fd) throws IOException {
        return Sockets.port(address(Linux.GETSOCKNAME, fd));
    }

    private static InetAddress localInetAddress(FileDescriptor fd) throws IOException {
        return Sockets.host(null, address(Linux.GETSOCKNAME, fd));
    }

    private static int remotePort(FileDescriptor fd) throws IOException {
        return Sockets.port(address(Linux.GETPEERNAME, fd));
    }

    private static InetAddress remoteInetAddress(FileDescriptor fd) throws IOException {
        return Sockets.host(null, address(Linux.GETPEERNAME, fd));
    }

    @Added
    static byte[] address(int call, FileDescriptor fd) throws IOException {
        byte[] address = new byte[Sockets.ADDRESS_SIZE];
        check(Sockets.query(call, Descriptors.of(fd), address));
        return address;
    }

    static int poll(FileDescriptor fd, int events, long timeout) throws IOException {
        int[] request = {Descriptors.of(fd), events & 0xffff};
        check(Sockets.poll(Posix.address(request), 1, timeout));
        return request[1] >>> 16;
    }

    public static boolean pollConnect(FileDescriptor fd, long timeout) throws IOException {
        int events = poll(fd, Sockets.POLLOUT, timeout);
        if (events != 0) {
            check(-Sockets.getOption(Descriptors.of(fd), SOL_SOCKET, Sockets.SO_ERROR));
            check((events & Sockets.POLLHUP) != 0 ? Errno.ENOTCONN : 0);
        }
        return events != 0;
    }

    static int available(FileDescriptor fd) throws IOException {
        int[] waiting = new int[1];
        check(Posix.call(Linux.IOCTL, Descriptors.of(fd), Posix.FIONREAD, Posix.address(waiting)));
        return waiting[0];
    }

    static int sendOOB(FileDescriptor fd, byte data) throws IOException {
        return (int) Transfers.status(Transfers.call(Linux.SENDTO, fd, Posix.address(new byte[] {data}), 1, MSG_OOB));
    }

    static boolean discardOOB(FileDescriptor fd) {
        return Transfers.call(Linux.RECVFROM, fd, Posix.address(new byte[1]), 1, MSG_OOB) > 0;
    }

    static short pollinValue() {
        return Sockets.POLLIN;
    }

    static short polloutValue() {
        return Sockets.POLLOUT;
    }

    static short pollerrValue() {
        return Sockets.POLLERR;
    }

    static short pollhupValue() {
        return Sockets.POLLHUP;
    }

    static short pollnvalValue() {
        return Sockets.POLLNVAL;
    }

    static short pollconnValue() {
        return Sockets.POLLOUT;
    }
}
