package java.net;

import sun.net.spi.DefaultProxySelector;

/** The original makes the default by reflection. */
final class ProxySelector_Default {
    private static volatile ProxySelector theProxySelector;

    static void clinit$() {
        theProxySelector = new DefaultProxySelector();
    }
}
