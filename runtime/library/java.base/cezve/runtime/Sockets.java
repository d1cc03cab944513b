package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.net.BindException;
import java.net.ConnectException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** Socket addresses, options and failures, as the kernel has them. */
public final class Sockets {
    public static final int AF_UNIX = 1;
    public static final int AF_INET = 2;
    public static final int AF_INET6 = 10;
    public static final int SOCK_STREAM = 1;
    public static final int SOCK_DGRAM = 2;
    public static final int IPPROTO_IP = 0;
    public static final int SOL_SOCKET = 1;
    public static final int IPPROTO_TCP = 6;
    public static final int IPPROTO_IPV6 = 41;
    public static final int SO_ERROR = 4;
    public static final short POLLIN = 1;
    public static final short POLLOUT = 4;
    public static final short POLLERR = 8;
    public static final short POLLHUP = 16;
    public static final short POLLNVAL = 32;

    /** The size of a {@code struct sockaddr_storage}, which holds any address. */
    public static final int ADDRESS_SIZE = 128;

    private Sockets() {}

    /** Whether the machine has IPv6, and the program has not turned it off. */
    public static boolean hasIPv6() {
        if (Boolean.getBoolean("java.net.preferIPv4Stack") || !hasFamily(AF_INET6)) {
            return false;
        }
        byte[] addresses = Descriptors.contents("/proc/net/if_inet6");
        return addresses != null && addresses.length > 0;
    }

    public static boolean hasFamily(int family) {
        int fd = (int) Posix.call(Linux.SOCKET, family, SOCK_STREAM, 0);
        return fd >= 0 && Posix.close(fd) == 0;
    }

    /** Passes a successful result through. */
    public static int check(long result) throws SocketException {
        if (result >= 0) {
            return (int) result;
        }
        String message = Posix.describe(result);
        throw switch ((int) result) {
            case Errno.EPROTO -> new SocketException("Protocol error");
            case Errno.ECONNREFUSED, Errno.ETIMEDOUT, Errno.ENOTCONN -> new ConnectException(message);
            case Errno.EHOSTUNREACH -> new NoRouteToHostException(message);
            case Errno.EADDRINUSE, Errno.EADDRNOTAVAIL, Errno.EACCES -> new BindException(message);
            default -> new SocketException(message);
        };
    }

    /** A {@code struct sockaddr_in6}, where an IPv4 address is mapped, or else a {@code struct sockaddr_in}. */
    public static byte[] encode(InetAddress address, int port, boolean asIPv6) throws SocketException {
        byte[] host = address.getAddress();
        if (!asIPv6 && host.length > 4) {
            throw new SocketException("Protocol family unavailable");
        }
        ByteBuffer fields = ByteBuffer.allocate(asIPv6 ? 28 : 16).order(ByteOrder.nativeOrder());
        fields.putShort((short) (asIPv6 ? AF_INET6 : AF_INET)).put((byte) (port >> 8)).put((byte) port);
        if (!asIPv6) {
            fields.put(host);
        } else if (address instanceof Inet6Address scoped) {
            fields.put(8, host).putInt(24, scoped.getScopeId());
        } else if (!address.isAnyLocalAddress()) {
            fields.putShort(18, (short) -1).put(20, host);
        }
        return fields.array();
    }

    public static int family(byte[] socketAddress) {
        return Unsafe.getUnsafe().getShort(socketAddress, Unsafe.ARRAY_BYTE_BASE_OFFSET);
    }

    public static int port(byte[] socketAddress) {
        return (socketAddress[2] & 0xff) << 8 | socketAddress[3] & 0xff;
    }

    /** The address in a socket address of either IP family. The name may be null. */
    public static InetAddress host(String name, byte[] socketAddress) {
        try {
            if (family(socketAddress) == AF_INET) {
                return InetAddress.getByAddress(name, Arrays.copyOfRange(socketAddress, 4, 8));
            }
            byte[] host = Arrays.copyOfRange(socketAddress, 8, 24);
            int scope = Unsafe.getUnsafe().getInt(socketAddress, Unsafe.ARRAY_BYTE_BASE_OFFSET + 24);
            return scope == 0 ? InetAddress.getByAddress(name, host) : Inet6Address.getByAddress(name, host, scope);
        } catch (UnknownHostException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** A copy of the IP socket address that the C library has returned, or null if it is of another family. */
    public static byte[] addressAt(long address) {
        int family = address == 0 ? 0 : Unsafe.getUnsafe().getShort(address);
        return family == AF_INET || family == AF_INET6 ? CStrings.bytesAt(address, family == AF_INET ? 16 : 28) : null;
    }

    /** The path in a {@code struct sockaddr_un}. */
    public static byte[] path(byte[] socketAddress) {
        return CStrings.bytesAt(Posix.address(socketAddress) + 2);
    }

    /** Makes one of the calls that fill in an address of {@link #ADDRESS_SIZE} bytes. */
    public static long query(int call, int fd, byte[] socketAddress) {
        return Posix.interruptible(call, fd, Posix.address(socketAddress), Posix.address(new int[] {ADDRESS_SIZE}), 0, 0, 0);
    }

    public static long getOption(int fd, int level, int name, int[] value) {
        return Posix.call(Linux.GETSOCKOPT, fd, level, name, Posix.address(value), Posix.address(new int[] {4 * value.length}));
    }

    public static int getOption(int fd, int level, int name) throws SocketException {
        int[] value = new int[1];
        check(getOption(fd, level, name, value));
        return value[0];
    }

    public static long setOption(int fd, int level, int name, int... value) {
        return Posix.call(Linux.SETSOCKOPT, fd, level, name, Posix.address(value), 4L * value.length);
    }

    /** Waits on an array of {@code struct pollfd}, for ever if the time is negative. A signal ends the wait. */
    public static long poll(long requests, int count, long millis) {
        long timeout = millis < 0 ? 0 : Posix.address(new long[] {millis / 1000, millis % 1000 * 1_000_000});
        long ready = Posix.interruptible(Linux.PPOLL, requests, count, timeout, 0, 0, 0);
        return ready == Errno.EINTR ? 0 : ready;
    }
}
