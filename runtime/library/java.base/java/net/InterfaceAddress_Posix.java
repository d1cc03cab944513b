package java.net;

final class InterfaceAddress_Posix {
    InetAddress address;
    Inet4Address broadcast;
    short maskLength;
}
