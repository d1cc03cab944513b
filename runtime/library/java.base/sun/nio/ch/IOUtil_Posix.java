package sun.nio.ch;

import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;

final class IOUtil_Posix {
    /** The reading end is in the high half. */
    static long makePipe(boolean blocking) throws IOException {
        int[] ends = new int[2];
        Posix.check(Posix.call(Linux.PIPE2, Posix.address(ends), blocking ? 0 : Posix.O_NONBLOCK));
        return (long) ends[0] << 32 | ends[1];
    }

    static int write1(int fd, byte value) throws IOException {
        return (int) Transfers.status(Posix.call(Linux.WRITE, fd, Posix.address(new byte[] {value}), 1));
    }

    /** Reads whatever is waiting, and tells whether there was anything. */
    static boolean drain(int fd) throws IOException {
        byte[] bytes = new byte[16];
        for (boolean any = false; ; any = true) {
            long count = Transfers.status(Posix.call(Linux.READ, fd, Posix.address(bytes), bytes.length));
            if (count < bytes.length) {
                return any || count > 0;
            }
        }
    }

    static int drain1(int fd) throws IOException {
        long count = Posix.call(Linux.READ, fd, Posix.address(new byte[1]), 1);
        return count == Errno.EAGAIN ? 0 : (int) Posix.check(count);
    }

    public static void configureBlocking(FileDescriptor fd, boolean blocking) throws IOException {
        Posix.check(Descriptors.setBlocking(Descriptors.of(fd), blocking));
    }

    public static int fdVal(FileDescriptor fd) {
        return Descriptors.of(fd);
    }

    static void setfdVal(FileDescriptor fd, int value) {
        Descriptors.set(fd, value);
    }

    static int fdLimit() {
        long limit = Descriptors.limit();
        return limit < 0 ? Integer.MAX_VALUE : (int) Math.min(limit, Integer.MAX_VALUE);
    }

    static int iovMax() {
        return 1024;
    }

    static long writevMax() {
        return Integer.MAX_VALUE;
    }
}
