package java.net;

import cezve.runtime.Posix;
import java.io.IOException;
import java.net.spi.InetAddressResolver.LookupPolicy;

final class Inet4AddressImpl_Posix {
    public String getLocalHostName() {
        return Posix.uname(1);
    }

    private InetAddress[] lookupAllHostAddr(String name) throws UnknownHostException {
        return Resolver.addresses(name, LookupPolicy.IPV4);
    }

    public String getHostByAddr(byte[] host) throws IOException {
        return Resolver.name(host);
    }

    private boolean isReachable0(byte[] host, int millis, byte[] local, int hops) throws IOException {
        return Resolver.isReachable(InetAddress.getByAddress(host), millis, local);
    }
}
