package sun.nio.ch;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.Status;
import java.io.FileDescriptor;
import java.io.IOException;

final class FileKey_Posix {
    private static void init(FileDescriptor fd, long[] deviceAndInode) throws IOException {
        Status status = Status.of(Descriptors.of(fd));
        Posix.check(status.failure);
        deviceAndInode[0] = status.device();
        deviceAndInode[1] = status.inode();
    }
}
