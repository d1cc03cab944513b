package sun.nio.fs;

import static sun.nio.fs.UnixNativeDispatcher_Posix.check;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.Sockets;
import cezve.runtime.arch.Linux;

final class LinuxWatchService_Posix {
    private static int eventSize() {
        return 16;
    }

    /** The watch, mask, cookie, length and name in a {@code struct inotify_event}. */
    private static int[] eventOffsets() {
        return new int[] {0, 4, 8, 12, 16};
    }

    private static int inotifyInit() throws UnixException {
        return check(Posix.call(Linux.INOTIFY_INIT1, 0));
    }

    private static int inotifyAddWatch(int fd, long path, int mask) throws UnixException {
        return check(Posix.call(Linux.INOTIFY_ADD_WATCH, fd, path, mask));
    }

    private static void inotifyRmWatch(int fd, int watch) throws UnixException {
        check(Posix.call(Linux.INOTIFY_RM_WATCH, fd, watch));
    }

    private static void configureBlocking(int fd, boolean blocking) throws UnixException {
        check(Descriptors.setBlocking(fd, blocking));
    }

    private static void socketpair(int[] ends) throws UnixException {
        check(Posix.call(Linux.SOCKETPAIR, Sockets.AF_UNIX, Sockets.SOCK_STREAM, 0, Posix.address(ends)));
    }

    private static int poll(int first, int second) throws UnixException {
        int[] requests = {first, Sockets.POLLIN, second, Sockets.POLLIN};
        return check(Sockets.poll(Posix.address(requests), 2, -1));
    }
}
