package java.io;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;

final class RandomAccessFile_Posix {
    private FileDescriptor fd;

    /** The mode's bits stand for "r", "rw", "s" and "d". */
    private void open0(String name, int mode) throws FileNotFoundException {
        int synchronous = (mode & 4) != 0 ? Posix.O_SYNC : (mode & 8) != 0 ? Posix.O_DSYNC : 0;
        Descriptors.open(fd, name, (mode & 1) != 0 ? Posix.O_RDONLY : Posix.O_RDWR | Posix.O_CREAT | synchronous);
    }

    private int read0() throws IOException {
        return Descriptors.read(fd);
    }

    private int readBytes0(byte[] bytes, int offset, int length) throws IOException {
        return Descriptors.read(fd, bytes, offset, length);
    }

    private void write0(int value) throws IOException {
        Descriptors.write(fd, new byte[] {(byte) value}, 0, 1);
    }

    private void writeBytes0(byte[] bytes, int offset, int length) throws IOException {
        Descriptors.write(fd, bytes, offset, length);
    }

    public long getFilePointer() throws IOException {
        return Descriptors.seek(fd, 0, Posix.SEEK_CUR);
    }

    private void seek0(long position) throws IOException {
        Descriptors.seek(fd, position, Posix.SEEK_SET);
    }

    private long length0() throws IOException {
        return Descriptors.length(fd);
    }

    private void setLength0(long length) throws IOException {
        long position = getFilePointer();
        Posix.check(Posix.call(Linux.FTRUNCATE, Descriptors.ofOpen(fd), length));
        if (position > length) {
            seek0(length);
        }
    }
}
