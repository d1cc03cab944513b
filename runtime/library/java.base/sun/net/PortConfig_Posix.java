package sun.net;

import cezve.runtime.Added;
import cezve.runtime.CStrings;
import cezve.runtime.Descriptors;

/** The range of ports that the kernel hands out. */
final class PortConfig_Posix {
    static int getLower0() {
        return limit(0);
    }

    static int getUpper0() {
        return limit(1);
    }

    @Added
    private static int limit(int index) {
        byte[] range = Descriptors.contents("/proc/sys/net/ipv4/ip_local_port_range");
        return range == null ? -1 : Integer.parseInt(CStrings.decode(range).trim().split("\t")[index]);
    }
}
