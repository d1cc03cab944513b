package sun.nio.ch;

import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.IOException;

final class EPoll_Posix {
    private static int eventSize() {
        return Linux.EPOLL_EVENT_SIZE;
    }

    private static int eventsOffset() {
        return 0;
    }

    private static int dataOffset() {
        return Linux.EPOLL_EVENT_SIZE - 8;
    }

    static int create() throws IOException {
        return (int) Posix.check(Posix.call(Linux.EPOLL_CREATE1, Posix.O_CLOEXEC));
    }

    static int ctl(int epoll, int operation, int fd, int events) {
        int[] event = {events, 0, 0, 0};
        event[dataOffset() / 4] = fd;
        return (int) -Posix.call(Linux.EPOLL_CTL, epoll, operation, fd, Posix.address(event));
    }

    static int wait(int epoll, long events, int capacity, int millis) throws IOException {
        return (int) Transfers.status(Posix.interruptible(Linux.EPOLL_PWAIT, epoll, events, capacity, millis, 0, 0));
    }
}
