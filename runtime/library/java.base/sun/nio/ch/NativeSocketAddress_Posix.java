package sun.nio.ch;

import cezve.runtime.Sockets;

/** The layouts of {@code struct sockaddr_in} and {@code struct sockaddr_in6}. */
final class NativeSocketAddress_Posix {
    private static int AFINET() {
        return Sockets.AF_INET;
    }

    private static int AFINET6() {
        return Sockets.AF_INET6;
    }

    private static int sizeofSockAddr4() {
        return 16;
    }

    private static int sizeofSockAddr6() {
        return 28;
    }

    private static int sizeofFamily() {
        return 2;
    }

    private static int offsetFamily() {
        return 0;
    }

    private static int offsetSin4Port() {
        return 2;
    }

    private static int offsetSin4Addr() {
        return 4;
    }

    private static int offsetSin6Port() {
        return 2;
    }

    private static int offsetSin6FlowInfo() {
        return 4;
    }

    private static int offsetSin6Addr() {
        return 8;
    }

    private static int offsetSin6ScopeId() {
        return 24;
    }
}
