package java.io;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.Status;

final class FileInputStream_Posix {
    private FileDescriptor fd;

    private void open0(String name) throws FileNotFoundException {
        Descriptors.open(fd, name, Posix.O_RDONLY);
    }

    private int read0() throws IOException {
        return Descriptors.read(fd);
    }

    private int readBytes(byte[] bytes, int offset, int length) throws IOException {
        return Descriptors.read(fd, bytes, offset, length);
    }

    private long length0() throws IOException {
        return Descriptors.length(fd);
    }

    private long position0() throws IOException {
        return Descriptors.seek(fd, 0, Posix.SEEK_CUR);
    }

    private long skip0(long count) throws IOException {
        long start = position0();
        return Descriptors.seek(fd, count, Posix.SEEK_CUR) - start;
    }

    private int available0() throws IOException {
        return Descriptors.available(Descriptors.ofOpen(fd));
    }

    private boolean isRegularFile0(FileDescriptor descriptor) {
        return Status.of(Descriptors.of(descriptor)).isRegular();
    }
}
