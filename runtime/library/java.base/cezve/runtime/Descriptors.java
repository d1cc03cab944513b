package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.FileDescriptor_Posix;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;

/** What the streams of {@code java.io} do with their descriptors. */
public final class Descriptors {
    private static final int RLIMIT_NOFILE = 7;

    private Descriptors() {}

    /** The ceiling on open descriptors, which is negative if there is none. */
    public static long limit() {
        long[] limits = new long[2];
        Posix.call(Linux.PRLIMIT, 0, RLIMIT_NOFILE, 0, Posix.address(limits));
        return limits[1];
    }

    /** The number of a descriptor, or -1 if it is closed. */
    public static int of(FileDescriptor descriptor) {
        return ((FileDescriptor_Posix) (Object) descriptor).fd;
    }

    public static void set(FileDescriptor descriptor, int fd) {
        ((FileDescriptor_Posix) (Object) descriptor).fd = fd;
    }

    public static int ofOpen(FileDescriptor descriptor) throws IOException {
        int fd = of(descriptor);
        if (fd == -1) {
            throw new IOException("Stream Closed");
        }
        return fd;
    }

    /** Opens a file, which may be one that the executable carries. */
    public static int open(int directory, long path, int flags, int mode) {
        int embedded = JavaHome.open(path, flags);
        return embedded >= 0 ? embedded : (int) Posix.call(Linux.OPENAT, directory, path, flags, mode);
    }

    public static long access(long path, int mode) {
        if (JavaHome.has(path)) {
            return (mode & 3) == 0 ? 0 : Errno.EACCES;
        }
        return Posix.call(Linux.FACCESSAT, Posix.AT_FDCWD, path, mode);
    }

    public static void open(FileDescriptor descriptor, String path, int flags) throws FileNotFoundException {
        int fd = open(Posix.AT_FDCWD, Posix.string(path), flags, 0666);
        if (fd >= 0 && Status.of(fd).isDirectory()) {
            Posix.close(fd);
            fd = Errno.EISDIR;
        }
        if (fd < 0) {
            throw new FileNotFoundException(path + " (" + Posix.describe(fd) + ")");
        }
        set(descriptor, fd);
        ((FileDescriptor_Posix) (Object) descriptor).append = (flags & Posix.O_APPEND) != 0;
    }

    public static int read(FileDescriptor descriptor) throws IOException {
        byte[] one = new byte[1];
        return read(descriptor, one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    public static int read(FileDescriptor descriptor, byte[] bytes, int offset, int length) throws IOException {
        checkRange(bytes, offset, length);
        if (length == 0) {
            return 0;
        }
        long count = Posix.check(Posix.call(Linux.READ, ofOpen(descriptor), Posix.address(bytes) + offset, length));
        return count == 0 ? -1 : (int) count;
    }

    public static void write(FileDescriptor descriptor, byte[] bytes, int offset, int length) throws IOException {
        checkRange(bytes, offset, length);
        for (int end = offset + length; offset < end; ) {
            long address = Posix.address(bytes) + offset;
            offset += (int) Posix.check(Posix.call(Linux.WRITE, ofOpen(descriptor), address, end - offset));
        }
    }

    private static void checkRange(byte[] bytes, int offset, int length) {
        if (bytes == null) {
            throw new NullPointerException();
        }
        if ((offset | length) < 0 || bytes.length - offset < length) {
            throw new IndexOutOfBoundsException();
        }
    }

    public static long seek(FileDescriptor descriptor, long offset, int whence) throws IOException {
        return Posix.check(Posix.call(Linux.LSEEK, ofOpen(descriptor), offset, whence));
    }

    public static long length(FileDescriptor descriptor) throws IOException {
        return Posix.check(Status.sizeOf(ofOpen(descriptor)));
    }

    /** How many bytes can be read without waiting. */
    public static int available(int fd) throws IOException {
        int[] waiting = new int[1];
        if (Status.of(fd).isStream() && Posix.call(Linux.IOCTL, fd, Posix.FIONREAD, Posix.address(waiting)) >= 0) {
            return waiting[0];
        }
        long position = Posix.check(Posix.call(Linux.LSEEK, fd, 0, Posix.SEEK_CUR));
        return Math.clamp(Posix.check(Status.sizeOf(fd)) - position, 0, Integer.MAX_VALUE);
    }

    /** The whole of a small file, or null if it cannot be read. */
    public static byte[] contents(String path) {
        int fd = open(Posix.AT_FDCWD, Posix.string(path), Posix.O_RDONLY | Posix.O_CLOEXEC, 0);
        if (fd < 0) {
            return null;
        }
        byte[] bytes = new byte[1024];
        int length = 0;
        long count;
        while ((count = Posix.call(Linux.READ, fd, Posix.address(bytes) + length, bytes.length - length)) > 0) {
            length += (int) count;
            if (length == bytes.length) {
                bytes = Arrays.copyOf(bytes, 2 * length);
            }
        }
        Posix.close(fd);
        return count < 0 ? null : Arrays.copyOf(bytes, length);
    }

    /** The names in a folder, without the two dots, or null if it cannot be read. */
    public static String[] list(String path) {
        long directory = Libc.opendir(Posix.string(path));
        if (directory <= 0) {
            return null;
        }
        ArrayList<String> names = new ArrayList<>();
        for (long entry; (entry = Libc.readdir(directory)) > 0; ) {
            String name = CStrings.decode(nameOf(entry));
            if (!name.equals(".") && !name.equals("..")) {
                names.add(name);
            }
        }
        Libc.closedir(directory);
        return names.toArray(new String[0]);
    }

    /** The name in a {@code struct dirent}. */
    public static byte[] nameOf(long entry) {
        return CStrings.bytesAt(entry + 19);
    }

    public static long setBlocking(int fd, boolean blocking) {
        long flags = Posix.call(Linux.FCNTL, fd, Posix.F_GETFL);
        long wanted = blocking ? flags & ~Posix.O_NONBLOCK : flags | Posix.O_NONBLOCK;
        return flags < 0 || flags == wanted ? flags : Posix.call(Linux.FCNTL, fd, Posix.F_SETFL, wanted);
    }
}
