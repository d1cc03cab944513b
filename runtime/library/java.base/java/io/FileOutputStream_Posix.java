package java.io;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;

final class FileOutputStream_Posix {
    private FileDescriptor fd;

    private void open0(String name, boolean append) throws FileNotFoundException {
        Descriptors.open(fd, name, Posix.O_WRONLY | Posix.O_CREAT | (append ? Posix.O_APPEND : Posix.O_TRUNC));
    }

    private void write(int value, boolean append) throws IOException {
        Descriptors.write(fd, new byte[] {(byte) value}, 0, 1);
    }

    private void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException {
        Descriptors.write(fd, bytes, offset, length);
    }
}
