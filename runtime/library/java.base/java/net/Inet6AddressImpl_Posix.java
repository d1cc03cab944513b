package java.net;

import cezve.runtime.Posix;
import java.io.IOException;

final class Inet6AddressImpl_Posix {
    public String getLocalHostName() {
        return Posix.uname(1);
    }

    private InetAddress[] lookupAllHostAddr(String name, int characteristics) throws UnknownHostException {
        return Resolver.addresses(name, characteristics);
    }

    public String getHostByAddr(byte[] host) throws IOException {
        return Resolver.name(host);
    }

    private boolean isReachable0(byte[] host, int scope, int millis, byte[] local, int hops, int localScope)
            throws IOException {
        InetAddress address = scope > 0 ? new Inet6Address(null, host, scope) : InetAddress.getByAddress(host);
        return Resolver.isReachable(address, millis, local);
    }
}
