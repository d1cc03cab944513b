package java.net;

import cezve.runtime.Added;

final class Inet6Address_Posix {
    private Inet6Address$Inet6AddressHolder_Scope holder6;

    private static void init() {}

    /** The public way to give an address an interface needs one that has the address already. */
    @Added
    static Inet6Address on(NetworkInterface owner, byte[] host) {
        Inet6Address address = new Inet6Address(null, host, owner.getIndex());
        Inet6Address$Inet6AddressHolder_Scope scope = ((Inet6Address_Posix) (Object) address).holder6;
        scope.scope_ifname = owner;
        scope.scope_ifname_set = true;
        return address;
    }
}
