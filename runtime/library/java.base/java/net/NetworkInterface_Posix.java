package java.net;

import cezve.runtime.Added;
import cezve.runtime.CStrings;
import cezve.runtime.Libc;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

final class NetworkInterface_Posix {
    private static final int SIOCGIFFLAGS = 0x8913;
    private static final int SIOCGIFMTU = 0x8921;
    private static final int SIOCGIFHWADDR = 0x8927;
    private static final int SIOCGIFINDEX = 0x8933;
    private static final int IFF_UP_RUNNING = 0x41;
    private static final int IFF_BROADCAST = 0x2;
    private static final int IFF_LOOPBACK = 0x8;
    private static final int IFF_POINTOPOINT = 0x10;
    private static final int IFF_MULTICAST = 0x1000;

    private String name;
    private String displayName;
    private int index;
    private InetAddress[] addrs;
    private InterfaceAddress[] bindings;
    private NetworkInterface[] childs;
    private NetworkInterface parent;
    private boolean virtual;

    private static void init() {}

    /** The interfaces that have an address. Like the JDK, this lists the last that the kernel names first. */
    private static NetworkInterface[] getAll() throws SocketException {
        Unsafe unsafe = Unsafe.getUnsafe();
        boolean hasIPv6 = Sockets.hasIPv6();
        long[] list = new long[1];
        Sockets.check(Libc.getifaddrs(Posix.address(list)));
        NetworkInterface[] all = {};
        try {
            for (long entry = list[0]; entry != 0; entry = unsafe.getLong(entry)) {
                byte[] address = Sockets.addressAt(unsafe.getLong(entry + 24));
                if (address == null || !hasIPv6 && Sockets.family(address) == Sockets.AF_INET6) {
                    continue;
                }
                // An alias, such as eth0:1, is a child of its interface.
                String label = CStrings.stringAt(unsafe.getLong(entry + 8));
                String name = label.indexOf(':') < 0 ? label : label.substring(0, label.indexOf(':'));
                if (named(all, name) == null) {
                    all = prepend(create(name, null), all);
                }
                NetworkInterface_Posix owner = of(named(all, name));
                owner.bind(entry, address);
                if (!label.equals(name)) {
                    if (named(owner.childs, label) == null) {
                        owner.childs = prepend(create(label, named(all, name)), owner.childs);
                    }
                    of(named(owner.childs, label)).bind(entry, address);
                }
            }
        } finally {
            Libc.freeifaddrs(list[0]);
        }
        return all.length == 0 ? null : all;
    }

    @Added
    private static NetworkInterface create(String name, NetworkInterface parent) throws SocketException {
        NetworkInterface created = new NetworkInterface(name, query(name, SIOCGIFINDEX).getInt(), new InetAddress[0]);
        of(created).displayName = name;
        of(created).bindings = new InterfaceAddress[0];
        of(created).childs = new NetworkInterface[0];
        of(created).parent = parent;
        of(created).virtual = parent != null;
        return created;
    }

    /** Adds the address of a {@code struct ifaddrs}. */
    @Added
    private void bind(long entry, byte[] socketAddress) {
        Unsafe unsafe = Unsafe.getUnsafe();
        InterfaceAddress_Posix fields = new InterfaceAddress_Posix();
        fields.address = Sockets.host(null, socketAddress);
        if (fields.address instanceof Inet6Address) {
            fields.address = Inet6Address_Posix.on((NetworkInterface) (Object) this, fields.address.getAddress());
        } else if ((unsafe.getInt(entry + 16) & IFF_BROADCAST) != 0
                && Sockets.addressAt(unsafe.getLong(entry + 40)) instanceof byte[] broadcast) {
            fields.broadcast = (Inet4Address) Sockets.host(null, broadcast);
        }
        for (byte bits : Sockets.host(null, Sockets.addressAt(unsafe.getLong(entry + 32))).getAddress()) {
            fields.maskLength += (short) Integer.bitCount(bits & 0xff);
        }
        addrs = prepend(fields.address, addrs);
        bindings = prepend((InterfaceAddress) (Object) fields, bindings);
    }

    private static NetworkInterface getByName0(String name) throws SocketException {
        int colon = name.indexOf(':');
        if (colon < 0) {
            return named(all(), name);
        }
        return named(all(), name.substring(0, colon)) instanceof NetworkInterface owner ? named(of(owner).childs, name) : null;
    }

    private static NetworkInterface getByIndex0(int index) throws SocketException {
        for (NetworkInterface candidate : all()) {
            if (of(candidate).index == index) {
                return candidate;
            }
        }
        return null;
    }

    private static NetworkInterface getByInetAddress0(InetAddress address) throws SocketException {
        for (NetworkInterface candidate : all()) {
            if (Arrays.asList(of(candidate).addrs).contains(address)) {
                return candidate;
            }
        }
        return null;
    }

    private static boolean boundInetAddress0(InetAddress address) throws SocketException {
        return getByInetAddress0(address) != null;
    }

    private static boolean isUp0(String name, int index) throws SocketException {
        return hasFlags(name, IFF_UP_RUNNING);
    }

    private static boolean isLoopback0(String name, int index) throws SocketException {
        return hasFlags(name, IFF_LOOPBACK);
    }

    private static boolean supportsMulticast0(String name, int index) throws SocketException {
        return hasFlags(name, IFF_MULTICAST);
    }

    private static boolean isP2P0(String name, int index) throws SocketException {
        return hasFlags(name, IFF_POINTOPOINT);
    }

    private static byte[] getMacAddr0(byte[] address, String name, int index) throws SocketException {
        byte[] hardware = new byte[6];
        query(name, SIOCGIFHWADDR).get(18, hardware);
        return Arrays.equals(hardware, new byte[6]) ? null : hardware;
    }

    private static int getMTU0(String name, int index) throws SocketException {
        return query(name, SIOCGIFMTU).getInt();
    }

    @Added
    private static boolean hasFlags(String name, int flags) throws SocketException {
        return (query(name, SIOCGIFFLAGS).getShort() & flags) == flags;
    }

    /** A {@code struct ifreq}, positioned at the answer. */
    @Added
    private static ByteBuffer query(String name, int request) throws SocketException {
        byte[] fields = Arrays.copyOf(CStrings.of(name), 40);
        int fd = Sockets.check(Posix.call(Linux.SOCKET, Sockets.AF_INET, Sockets.SOCK_DGRAM, 0));
        long result = Posix.call(Linux.IOCTL, fd, request, Posix.address(fields));
        Posix.close(fd);
        Sockets.check(result);
        return ByteBuffer.wrap(fields).order(ByteOrder.nativeOrder()).position(16);
    }

    @Added
    private static NetworkInterface[] all() throws SocketException {
        return Objects.requireNonNullElse(getAll(), new NetworkInterface[0]);
    }

    @Added
    private static NetworkInterface named(NetworkInterface[] interfaces, String name) {
        for (NetworkInterface candidate : interfaces) {
            if (of(candidate).name.equals(name)) {
                return candidate;
            }
        }
        return null;
    }

    @Added
    private static <T> T[] prepend(T first, T[] rest) {
        T[] all = Arrays.copyOf(rest, rest.length + 1);
        System.arraycopy(rest, 0, all, 1, rest.length);
        all[0] = first;
        return all;
    }

    @Added
    private static NetworkInterface_Posix of(NetworkInterface target) {
        return (NetworkInterface_Posix) (Object) target;
    }
}
