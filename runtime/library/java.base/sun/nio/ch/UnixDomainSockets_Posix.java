package sun.nio.ch;

import cezve.runtime.Added;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

final class UnixDomainSockets_Posix {
    private static final int SOCKADDR_UN_SIZE = 110;

    private static boolean init() {
        return true;
    }

    private static int socket0() throws IOException {
        return Sockets.check(Posix.call(Linux.SOCKET, Sockets.AF_UNIX, Sockets.SOCK_STREAM, 0));
    }

    private static byte[] localAddress0(FileDescriptor fd) throws IOException {
        return Sockets.path(Net_Posix.address(Linux.GETSOCKNAME, fd));
    }

    private static void bind0(FileDescriptor fd, byte[] path) throws IOException {
        Sockets.check(callWith(Linux.BIND, fd, path));
    }

    private static int connect0(FileDescriptor fd, byte[] path) throws IOException {
        return Transfers.connectStatus(callWith(Linux.CONNECT, fd, path));
    }

    private static int accept0(FileDescriptor fd, FileDescriptor accepted, Object[] peer) throws IOException {
        byte[] address = new byte[Sockets.ADDRESS_SIZE];
        int status = Transfers.accept(fd, accepted, address);
        peer[0] = Sockets.path(address);
        return status;
    }

    @Added
    private static long callWith(int call, FileDescriptor fd, byte[] path) throws IOException {
        if (2 + path.length + 1 >= SOCKADDR_UN_SIZE) {
            throw new SocketException("Unix domain path too long");
        }
        ByteBuffer address = ByteBuffer.allocate(SOCKADDR_UN_SIZE).order(ByteOrder.nativeOrder());
        address.putShort((short) Sockets.AF_UNIX).put(path);
        return Transfers.call(call, fd, Posix.address(address.array()), SOCKADDR_UN_SIZE, 0);
    }
}
