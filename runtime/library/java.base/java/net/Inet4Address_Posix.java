package java.net;

final class Inet4Address_Posix {
    private static void init() {}
}
