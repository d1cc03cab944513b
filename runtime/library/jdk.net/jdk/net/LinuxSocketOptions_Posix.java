package jdk.net;

import static cezve.runtime.Sockets.IPPROTO_IP;
import static cezve.runtime.Sockets.IPPROTO_IPV6;
import static cezve.runtime.Sockets.IPPROTO_TCP;
import static cezve.runtime.Sockets.SOL_SOCKET;
import static cezve.runtime.Sockets.check;
import static cezve.runtime.Sockets.getOption;
import static cezve.runtime.Sockets.setOption;

import cezve.runtime.Errno;
import java.net.SocketException;

final class LinuxSocketOptions_Posix {
    private static final int TCP_KEEPIDLE = 4;
    private static final int TCP_KEEPINTVL = 5;
    private static final int TCP_KEEPCNT = 6;
    private static final int TCP_QUICKACK = 12;
    private static final int SO_PEERCRED = 17;
    private static final int SO_INCOMING_NAPI_ID = 56;
    private static final int IP_MTU_DISCOVER = 10;
    private static final int IPV6_MTU_DISCOVER = 23;
    private static final int NEVER_FRAGMENT = 2;

    static void clinit$() {}

    private static boolean keepAliveOptionsSupported0() {
        return true;
    }

    private static boolean quickAckSupported0() {
        return true;
    }

    private static boolean incomingNapiIdSupported0() {
        return true;
    }

    private static void setTcpKeepAliveProbes0(int fd, int count) throws SocketException {
        check(setOption(fd, IPPROTO_TCP, TCP_KEEPCNT, count));
    }

    private static int getTcpKeepAliveProbes0(int fd) throws SocketException {
        return getOption(fd, IPPROTO_TCP, TCP_KEEPCNT);
    }

    private static void setTcpKeepAliveTime0(int fd, int seconds) throws SocketException {
        check(setOption(fd, IPPROTO_TCP, TCP_KEEPIDLE, seconds));
    }

    private static int getTcpKeepAliveTime0(int fd) throws SocketException {
        return getOption(fd, IPPROTO_TCP, TCP_KEEPIDLE);
    }

    private static void setTcpKeepAliveIntvl0(int fd, int seconds) throws SocketException {
        check(setOption(fd, IPPROTO_TCP, TCP_KEEPINTVL, seconds));
    }

    private static int getTcpKeepAliveIntvl0(int fd) throws SocketException {
        return getOption(fd, IPPROTO_TCP, TCP_KEEPINTVL);
    }

    private static void setQuickAck0(int fd, boolean on) throws SocketException {
        check(setOption(fd, IPPROTO_TCP, TCP_QUICKACK, on ? 1 : 0));
    }

    private static boolean getQuickAck0(int fd) throws SocketException {
        return getOption(fd, IPPROTO_TCP, TCP_QUICKACK) != 0;
    }

    /** A socket of IPv6 also carries IPv4, so it takes both options. */
    private static void setIpDontFragment0(int fd, boolean on, boolean isIPv6) throws SocketException {
        if (isIPv6) {
            check(setOption(fd, IPPROTO_IPV6, IPV6_MTU_DISCOVER, on ? NEVER_FRAGMENT : 0));
        }
        check(setOption(fd, IPPROTO_IP, IP_MTU_DISCOVER, on ? NEVER_FRAGMENT : 0));
    }

    private static boolean getIpDontFragment0(int fd, boolean isIPv6) throws SocketException {
        int mode = isIPv6 ? getOption(fd, IPPROTO_IPV6, IPV6_MTU_DISCOVER) : getOption(fd, IPPROTO_IP, IP_MTU_DISCOVER);
        return mode == NEVER_FRAGMENT;
    }

    private static int getIncomingNapiId0(int fd) throws SocketException {
        return getOption(fd, SOL_SOCKET, SO_INCOMING_NAPI_ID);
    }

    /** The peer's user in the upper half and its group in the lower, from a {@code struct ucred}. */
    private static long getSoPeerCred0(int fd) throws SocketException {
        int[] peer = new int[3];
        check(getOption(fd, SOL_SOCKET, SO_PEERCRED, peer));
        if (peer[1] == -1) {
            check(Errno.ENOTCONN);
        }
        return (long) peer[1] << 32 | Integer.toUnsignedLong(peer[2]);
    }
}
