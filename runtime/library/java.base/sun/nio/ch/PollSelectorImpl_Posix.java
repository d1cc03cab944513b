package sun.nio.ch;

import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import java.io.IOException;

final class PollSelectorImpl_Posix {
    private static int poll(long requests, int count, int millis) throws IOException {
        return (int) Posix.check(Sockets.poll(requests, count, millis));
    }
}
