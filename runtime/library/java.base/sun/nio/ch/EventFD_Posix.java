package sun.nio.ch;

import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.IOException;

final class EventFD_Posix {
    private static int eventfd0() throws IOException {
        return (int) Posix.check(Posix.call(Linux.EVENTFD2, 0, 0));
    }

    private static int set0(int fd) throws IOException {
        return (int) Transfers.status(Posix.call(Linux.WRITE, fd, Posix.address(new long[] {1}), 8));
    }
}
