package java.net;

import cezve.runtime.Sockets;

final class InetAddress_Posix {
    private static void init() {}

    private static boolean isIPv4Available() {
        return Sockets.hasFamily(Sockets.AF_INET);
    }

    private static boolean isIPv6Supported() {
        return Sockets.hasIPv6();
    }
}
