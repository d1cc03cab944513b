package java.net;

import cezve.runtime.CStrings;
import cezve.runtime.Errno;
import cezve.runtime.Libc;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import java.io.IOException;
import java.net.spi.InetAddressResolver.LookupPolicy;
import java.util.ArrayList;
import jdk.internal.misc.Unsafe;

/** Host names, through the C library. */
final class Resolver {
    private static final int NI_NAMEREQD = 8;
    private static final int ECHO_PORT = 7;

    private Resolver() {}

    static InetAddress[] addresses(String name, int characteristics) throws UnknownHostException {
        boolean ipv4 = (characteristics & LookupPolicy.IPV4) != 0;
        boolean ipv6 = (characteristics & LookupPolicy.IPV6) != 0;
        int[] hints = new int[12];
        hints[1] = ipv4 == ipv6 ? 0 : ipv4 ? Sockets.AF_INET : Sockets.AF_INET6;
        hints[2] = Sockets.SOCK_STREAM;
        long[] list = new long[1];
        long failure = Libc.getaddrinfo(Posix.string(name), 0, Posix.address(hints), Posix.address(list));
        if (failure != 0) {
            throw new UnknownHostException(name + ": " + CStrings.stringAt(Libc.gai_strerror(failure)));
        }
        ArrayList<InetAddress> found = new ArrayList<>();
        int preferred = 0;
        for (long entry = list[0]; entry != 0; entry = Unsafe.getUnsafe().getLong(entry + 40)) {
            InetAddress address = Sockets.host(name, Sockets.addressAt(Unsafe.getUnsafe().getLong(entry + 24)));
            int first = address instanceof Inet4Address ? LookupPolicy.IPV4_FIRST : LookupPolicy.IPV6_FIRST;
            if (!found.contains(address)) {
                found.add((characteristics & first) != 0 ? preferred++ : found.size(), address);
            }
        }
        Libc.freeaddrinfo(list[0]);
        return found.toArray(new InetAddress[0]);
    }

    static String name(byte[] host) throws IOException {
        byte[] address = Sockets.encode(InetAddress.getByAddress(host), 0, host.length > 4);
        byte[] name = new byte[1025];
        if (Libc.getnameinfo(Posix.address(address), address.length, Posix.address(name), name.length, 0, 0, NI_NAMEREQD) != 0) {
            throw new UnknownHostException();
        }
        return CStrings.stringAt(Posix.address(name));
    }

    /** Tries the echo port, which needs no privilege. A host that refuses the connection is there. */
    static boolean isReachable(InetAddress host, int millis, byte[] local) throws IOException {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            if (local != null) {
                socket.bind(new InetSocketAddress(InetAddress.getByAddress(local), 0));
            }
            socket.connect(new InetSocketAddress(host, ECHO_PORT), millis);
            return true;
        } catch (SocketException | SocketTimeoutException failure) {
            return String.valueOf(failure.getMessage()).startsWith(Posix.describe(Errno.ECONNREFUSED));
        }
    }
}
