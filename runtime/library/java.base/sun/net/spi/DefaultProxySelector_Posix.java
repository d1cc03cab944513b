package sun.net.spi;

final class DefaultProxySelector_Posix {
    /** The desktop's proxy settings are not read, as on a JDK that finds no GNOME libraries. */
    private static boolean init() {
        return false;
    }
}
