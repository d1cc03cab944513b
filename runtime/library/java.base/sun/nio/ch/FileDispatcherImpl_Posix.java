package sun.nio.ch;

import cezve.runtime.Added;
import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;

/** Copies inside the kernel. Where it refuses, the channel copies through a buffer, and meets any real fault there. */
final class FileDispatcherImpl_Posix {
    static void init0() {}

    static long transferTo0(FileDescriptor source, long position, long count, FileDescriptor target, boolean append) {
        long offset = Posix.address(new long[] {position});
        return status(Transfers.call(Linux.SENDFILE, target, Descriptors.of(source), offset, count));
    }

    static long transferFrom0(FileDescriptor source, FileDescriptor target, long position, long count, boolean append) {
        long offset = Posix.address(new long[] {position});
        return status(Posix.interruptible(
                Linux.COPY_FILE_RANGE, Descriptors.of(source), 0, Descriptors.of(target), offset, count, 0));
    }

    @Added
    private static long status(long result) {
        return switch ((int) Math.min(result, 0)) {
            case 0 -> result;
            case Errno.EAGAIN -> IOStatus.UNAVAILABLE;
            case Errno.EINTR -> IOStatus.INTERRUPTED;
            default -> IOStatus.UNSUPPORTED_CASE;
        };
    }
}
