package java.net;

final class Inet6Address$Inet6AddressHolder_Scope {
    NetworkInterface scope_ifname;
    boolean scope_ifname_set;
}
