package sun.net.dns;

import cezve.runtime.Posix;

final class ResolverConfigurationImpl_Posix {
    static String fallbackDomain0() {
        String host = Posix.uname(1);
        return host.indexOf('.') < 0 ? null : host.substring(host.indexOf('.') + 1);
    }
}
