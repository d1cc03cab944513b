package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.io.IOException;
import java.util.Arrays;

/** System calls. Each returns its result, or a negated {@link Errno}. */
public final class Posix {
    public static final int AT_FDCWD = -100;
    public static final int AT_SYMLINK_NOFOLLOW = 0x100;
    public static final int AT_REMOVEDIR = 0x200;
    public static final int AT_EMPTY_PATH = 0x1000;
    public static final int O_RDONLY = 0;
    public static final int O_WRONLY = 1;
    public static final int O_RDWR = 2;
    public static final int O_CREAT = 0100;
    public static final int O_EXCL = 0200;
    public static final int O_TRUNC = 01000;
    public static final int O_APPEND = 02000;
    public static final int O_NONBLOCK = 04000;
    public static final int O_DSYNC = 010000;
    public static final int O_CLOEXEC = 02000000;
    public static final int O_SYNC = 04010000;
    public static final int SEEK_SET = 0;
    public static final int SEEK_CUR = 1;
    public static final int F_GETFL = 3;
    public static final int F_SETFL = 4;
    public static final int TCGETS = 0x5401;
    public static final int TCSETS = 0x5402;
    public static final int FIONREAD = 0x541B;
    public static final int PATH_MAX = 4096;

    private Posix() {}

    /** Makes a system call, which a signal may cut short. */
    public static native long interruptible(int number, long a, long b, long c, long d, long e, long f);

    /**
     * The address of a primitive array's first element. Stacks are scanned conservatively, so the array stays in place
     * for as long as a local variable or an argument holds the result, or any address within the array.
     */
    public static native long address(Object array);

    /** The address of a string in the C library's encoding and form. */
    public static long string(String text) {
        return address(CStrings.of(text));
    }

    /** Makes a system call, again if a signal cuts it short. */
    public static long call(int number, long a, long b, long c, long d, long e, long f) {
        long result;
        do {
            result = interruptible(number, a, b, c, d, e, f);
        } while (result == Errno.EINTR);
        return result;
    }

    public static long call(int number, long a, long b, long c, long d, long e) {
        return call(number, a, b, c, d, e, 0);
    }

    public static long call(int number, long a, long b, long c, long d) {
        return call(number, a, b, c, d, 0, 0);
    }

    public static long call(int number, long a, long b, long c) {
        return call(number, a, b, c, 0, 0, 0);
    }

    public static long call(int number, long a, long b) {
        return call(number, a, b, 0, 0, 0, 0);
    }

    public static long call(int number, long a) {
        return call(number, a, 0, 0, 0, 0, 0);
    }

    public static long call(int number) {
        return call(number, 0, 0, 0, 0, 0, 0);
    }

    /** Linux frees the descriptor even when a signal interrupts, so this must not be repeated. */
    public static long close(int fd) {
        long result = interruptible(Linux.CLOSE, fd, 0, 0, 0, 0, 0);
        return result == Errno.EINTR ? 0 : result;
    }

    /** The C library's words for a failed result. */
    public static String describe(long failure) {
        return CStrings.stringAt(Libc.strerror(-failure));
    }

    /** Passes a successful result through. */
    public static long check(long result) throws IOException {
        if (result < 0) {
            throw new IOException(describe(result));
        }
        return result;
    }

    /** One field of {@code struct utsname}: 1 is the host's name, and 2 the kernel's release. */
    public static String uname(int field) {
        byte[] fields = new byte[6 * 65];
        call(Linux.UNAME, address(fields));
        return CStrings.stringAt(address(fields) + field * 65);
    }

    /** The working directory, or null if it is gone. */
    public static byte[] workingDirectory() {
        byte[] path = new byte[PATH_MAX];
        long length = call(Linux.GETCWD, address(path), path.length);
        return length <= 0 ? null : Arrays.copyOf(path, (int) length - 1);
    }

    /** The target of a symbolic link, or null if the path is not one. */
    public static String readLink(String path) {
        byte[] target = new byte[PATH_MAX];
        long length = call(Linux.READLINKAT, AT_FDCWD, string(path), address(target), target.length);
        return length < 0 ? null : CStrings.decode(Arrays.copyOf(target, (int) length));
    }
}
