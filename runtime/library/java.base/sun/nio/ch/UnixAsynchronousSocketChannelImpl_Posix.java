package sun.nio.ch;

import cezve.runtime.Sockets;
import java.io.IOException;

final class UnixAsynchronousSocketChannelImpl_Posix {
    private static void checkConnect(int fd) throws IOException {
        Sockets.check(-Sockets.getOption(fd, Sockets.SOL_SOCKET, Sockets.SO_ERROR));
    }
}
