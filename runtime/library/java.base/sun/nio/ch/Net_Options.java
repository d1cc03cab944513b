package sun.nio.ch;

import static cezve.runtime.Sockets.IPPROTO_IP;
import static cezve.runtime.Sockets.IPPROTO_IPV6;
import static cezve.runtime.Sockets.SOL_SOCKET;
import static cezve.runtime.Sockets.check;

import cezve.runtime.Added;
import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Socket options, and membership of multicast groups. */
final class Net_Options {
    private static final int SO_SNDBUF = 7;
    private static final int SO_RCVBUF = 8;
    private static final int SO_LINGER = 13;
    private static final int IP_TOS = 1;
    private static final int IP_MULTICAST_IF = 32;
    private static final int IP_ADD_MEMBERSHIP = 35;
    private static final int IP_DROP_MEMBERSHIP = 36;
    private static final int IP_UNBLOCK_SOURCE = 37;
    private static final int IP_BLOCK_SOURCE = 38;
    private static final int IP_ADD_SOURCE_MEMBERSHIP = 39;
    private static final int IP_DROP_SOURCE_MEMBERSHIP = 40;
    private static final int IPV6_MULTICAST_IF = 17;
    private static final int IPV6_ADD_MEMBERSHIP = 20;
    private static final int IPV6_DROP_MEMBERSHIP = 21;
    private static final int MCAST_BLOCK_SOURCE = 43;
    private static final int MCAST_UNBLOCK_SOURCE = 44;
    private static final int MCAST_JOIN_SOURCE_GROUP = 46;
    private static final int MCAST_LEAVE_SOURCE_GROUP = 47;

    private static boolean shouldSetBothIPv4AndIPv6Options0() {
        return true;
    }

    private static boolean canIPv6SocketJoinIPv4Group0() {
        return true;
    }

    private static boolean canJoin6WithIPv4Group0() {
        return false;
    }

    private static boolean canUseIPv6OptionsWithIPv4LocalAddress0() {
        return true;
    }

    private static int getIntOption0(FileDescriptor fd, boolean convert, int level, int name) throws IOException {
        if (level == SOL_SOCKET && name == SO_LINGER) {
            int[] linger = new int[2];
            check(Sockets.getOption(Descriptors.of(fd), level, name, linger));
            return linger[0] != 0 ? linger[1] : -1;
        }
        int value = Sockets.getOption(Descriptors.of(fd), level, name);
        // Linux doubles a buffer's size for its own bookkeeping.
        return convert && level == SOL_SOCKET && (name == SO_SNDBUF || name == SO_RCVBUF) ? value / 2 : value;
    }

    private static void setIntOption0(FileDescriptor fd, boolean convert, int level, int name, int value, boolean isIPv6)
            throws IOException {
        if (level == SOL_SOCKET && name == SO_LINGER) {
            set(fd, level, name, value < 0 ? 0 : 1, Math.max(value, 0));
        } else if (convert && level == IPPROTO_IP && name == IP_TOS) {
            set(fd, level, name, value & 0xfe);
        } else {
            set(fd, level, name, value);
        }
    }

    private static int joinOrDrop4(boolean join, FileDescriptor fd, int group, int local, int source) throws IOException {
        if (source == 0) {
            return set(fd, IPPROTO_IP, join ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, network(group), network(local), 0);
        }
        int name = join ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP;
        return set(fd, IPPROTO_IP, name, network(group), network(local), network(source));
    }

    private static int blockOrUnblock4(boolean block, FileDescriptor fd, int group, int local, int source)
            throws IOException {
        int name = block ? IP_BLOCK_SOURCE : IP_UNBLOCK_SOURCE;
        return set(fd, IPPROTO_IP, name, network(group), network(local), network(source));
    }

    private static int joinOrDrop6(boolean join, FileDescriptor fd, byte[] group, int index, byte[] source)
            throws IOException {
        if (source != null) {
            return setSource(fd, join ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP, group, index, source);
        }
        byte[] request = ByteBuffer.allocate(20).order(ByteOrder.nativeOrder()).put(group).putInt(index).array();
        return set(fd, join ? IPV6_ADD_MEMBERSHIP : IPV6_DROP_MEMBERSHIP, request);
    }

    static int blockOrUnblock6(boolean block, FileDescriptor fd, byte[] group, int index, byte[] source)
            throws IOException {
        return setSource(fd, block ? MCAST_BLOCK_SOURCE : MCAST_UNBLOCK_SOURCE, group, index, source);
    }

    static void setInterface4(FileDescriptor fd, int local) throws IOException {
        set(fd, IPPROTO_IP, IP_MULTICAST_IF, network(local));
    }

    static int getInterface4(FileDescriptor fd) throws IOException {
        return network(Sockets.getOption(Descriptors.of(fd), IPPROTO_IP, IP_MULTICAST_IF));
    }

    static void setInterface6(FileDescriptor fd, int index) throws IOException {
        set(fd, IPPROTO_IPV6, IPV6_MULTICAST_IF, index);
    }

    static int getInterface6(FileDescriptor fd) throws IOException {
        return Sockets.getOption(Descriptors.of(fd), IPPROTO_IPV6, IPV6_MULTICAST_IF);
    }

    /** Sets an option whose value is a {@code struct group_source_req}. */
    @Added
    private static int setSource(FileDescriptor fd, int name, byte[] group, int index, byte[] source)
            throws IOException {
        ByteBuffer request = ByteBuffer.allocate(8 + 2 * Sockets.ADDRESS_SIZE).order(ByteOrder.nativeOrder());
        request.putInt(0, index).putShort(8, (short) Sockets.AF_INET6).put(16, group);
        request.putShort(8 + Sockets.ADDRESS_SIZE, (short) Sockets.AF_INET6).put(16 + Sockets.ADDRESS_SIZE, source);
        return set(fd, name, request.array());
    }

    @Added
    private static int set(FileDescriptor fd, int name, byte[] value) throws IOException {
        return check(Posix.call(Linux.SETSOCKOPT, Descriptors.of(fd), IPPROTO_IPV6, name, Posix.address(value), value.length));
    }

    @Added
    private static int set(FileDescriptor fd, int level, int name, int... value) throws IOException {
        return check(Sockets.setOption(Descriptors.of(fd), level, name, value));
    }

    @Added
    private static int network(int address) {
        return Integer.reverseBytes(address);
    }
}
