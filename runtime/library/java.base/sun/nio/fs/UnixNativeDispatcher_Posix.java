package sun.nio.fs;

import static cezve.runtime.Posix.AT_FDCWD;
import static cezve.runtime.Posix.call;

import cezve.runtime.Account;
import cezve.runtime.Added;
import cezve.runtime.CStrings;
import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.JavaHome;
import cezve.runtime.Libc;
import cezve.runtime.Posix;
import cezve.runtime.Status;
import cezve.runtime.Volume;
import cezve.runtime.arch.Linux;
import java.util.Arrays;

final class UnixNativeDispatcher_Posix {
    private static final long NANOSECONDS = 1_000_000_000;

    @Added
    static int check(long result) throws UnixException {
        if (result < 0) {
            throw new UnixException((int) -result);
        }
        return (int) result;
    }

    @Added
    static long checkPointer(long result) throws UnixException {
        check(Math.min(result, 0));
        return result;
    }

    /** Linux has {@code openat}, extended attributes and creation times. */
    private static int init() {
        return 1 << 1 | 1 << 3 | 1 << 16;
    }

    private static boolean fchmodatNoFollowSupported0() {
        return false;
    }

    static byte[] strerror(int number) {
        return CStrings.bytesAt(Libc.strerror(number));
    }

    static byte[] getcwd() {
        return Posix.workingDirectory();
    }

    static int dup(int fd) throws UnixException {
        return check(call(Linux.DUP, fd));
    }

    private static int open0(long path, int flags, int mode) throws UnixException {
        return openat0(AT_FDCWD, path, flags, mode);
    }

    private static int openat0(int directory, long path, int flags, int mode) throws UnixException {
        return check(Descriptors.open(directory, path, flags, mode));
    }

    private static void close0(int fd) throws UnixException {
        check(Posix.close(fd));
    }

    private static int read0(int fd, long buffer, int length) throws UnixException {
        return check(call(Linux.READ, fd, buffer, length));
    }

    private static int write0(int fd, long buffer, int length) throws UnixException {
        return check(call(Linux.WRITE, fd, buffer, length));
    }

    static void rewind(long stream) {
        Libc.rewind(stream);
    }

    /** The length of the next line, or -1 at the end. */
    static int getlinelen(long stream) {
        int length = 0;
        for (long next = 0; next != '\n' && (next = Libc.fgetc(stream)) >= 0; ) {
            length++;
        }
        return length == 0 ? -1 : length;
    }

    private static void link0(long existing, long path) throws UnixException {
        check(call(Linux.LINKAT, AT_FDCWD, existing, AT_FDCWD, path, 0));
    }

    private static void symlink0(long target, long path) throws UnixException {
        check(call(Linux.SYMLINKAT, target, AT_FDCWD, path));
    }

    private static void unlink0(long path) throws UnixException {
        unlinkat0(AT_FDCWD, path, 0);
    }

    private static void rmdir0(long path) throws UnixException {
        unlinkat0(AT_FDCWD, path, Posix.AT_REMOVEDIR);
    }

    private static void unlinkat0(int directory, long path, int flags) throws UnixException {
        check(call(Linux.UNLINKAT, directory, path, flags));
    }

    private static void mknod0(long path, int mode, long device) throws UnixException {
        check(call(Linux.MKNODAT, AT_FDCWD, path, mode, device));
    }

    private static void mkdir0(long path, int mode) throws UnixException {
        check(call(Linux.MKDIRAT, AT_FDCWD, path, mode));
    }

    private static void rename0(long from, long to) throws UnixException {
        renameat0(AT_FDCWD, from, AT_FDCWD, to);
    }

    private static void renameat0(int fromDirectory, long from, int toDirectory, long to) throws UnixException {
        check(call(Linux.RENAMEAT, fromDirectory, from, toDirectory, to));
    }

    private static byte[] readlink0(long path) throws UnixException {
        byte[] target = new byte[Posix.PATH_MAX];
        return Arrays.copyOf(target, check(call(Linux.READLINKAT, AT_FDCWD, path, Posix.address(target), target.length)));
    }

    private static byte[] realpath0(long path) throws UnixException {
        if (JavaHome.has(path)) {
            return CStrings.bytesAt(path);
        }
        byte[] resolved = new byte[Posix.PATH_MAX];
        checkPointer(Libc.realpath(path, Posix.address(resolved)));
        return CStrings.bytesAt(Posix.address(resolved));
    }

    private static int stat0(long path, UnixFileAttributes into) {
        return -fill(into, new Status(AT_FDCWD, path, 0));
    }

    private static void lstat0(long path, UnixFileAttributes into) throws UnixException {
        fstatat0(AT_FDCWD, path, Posix.AT_SYMLINK_NOFOLLOW, into);
    }

    private static void fstat0(int fd, UnixFileAttributes into) throws UnixException {
        check(fill(into, Status.of(fd)));
    }

    private static void fstatat0(int directory, long path, int flags, UnixFileAttributes into) throws UnixException {
        check(fill(into, new Status(directory, path, flags)));
    }

    @Added
    private static int fill(UnixFileAttributes attributes, Status status) {
        ((UnixFileAttributes_Posix) (Object) attributes).fill(status);
        return status.failure;
    }

    private static void statvfs0(long path, UnixFileStoreAttributes into) throws UnixException {
        Volume volume = Volume.of(path);
        check(volume.failure());
        ((UnixFileStoreAttributes_Posix) (Object) into).fill(volume);
    }

    private static int access0(long path, int mode) {
        return (int) -Descriptors.access(path, mode);
    }

    private static void chown0(long path, int user, int group) throws UnixException {
        check(call(Linux.FCHOWNAT, AT_FDCWD, path, user, group, 0));
    }

    private static void lchown0(long path, int user, int group) throws UnixException {
        check(call(Linux.FCHOWNAT, AT_FDCWD, path, user, group, Posix.AT_SYMLINK_NOFOLLOW));
    }

    static void fchown0(int fd, int user, int group) throws UnixException {
        check(call(Linux.FCHOWN, fd, user, group));
    }

    private static void chmod0(long path, int mode) throws UnixException {
        fchmodat0(AT_FDCWD, path, mode, 0);
    }

    private static void fchmod0(int fd, int mode) throws UnixException {
        check(call(Linux.FCHMOD, fd, mode));
    }

    private static void fchmodat0(int directory, long path, int mode, int flags) throws UnixException {
        check(flags != 0 ? Errno.EOPNOTSUPP : call(Linux.FCHMODAT, directory, path, mode));
    }

    private static void futimens0(int fd, long accessed, long modified) throws UnixException {
        utimensat0(fd, 0, accessed, modified, 0);
    }

    private static void utimensat0(int directory, long path, long accessed, long modified, int flags)
            throws UnixException {
        long[] times = {accessed / NANOSECONDS, accessed % NANOSECONDS, modified / NANOSECONDS, modified % NANOSECONDS};
        check(call(Linux.UTIMENSAT, directory, path, Posix.address(times), flags));
    }

    private static long opendir0(long path) throws UnixException {
        return checkPointer(Libc.opendir(path));
    }

    static long fdopendir(int fd) throws UnixException {
        return checkPointer(Libc.fdopendir(fd));
    }

    static void closedir(long directory) throws UnixException {
        check(Libc.closedir(directory));
    }

    static byte[] readdir0(long directory) throws UnixException {
        long entry = checkPointer(Libc.readdir(directory));
        return entry == 0 ? null : Descriptors.nameOf(entry);
    }

    static byte[] getpwuid(int id) throws UnixException {
        return nameOf(Account.user(id));
    }

    static byte[] getgrgid(int id) throws UnixException {
        return nameOf(Account.group(id));
    }

    @Added
    private static byte[] nameOf(Account account) throws UnixException {
        check(account == null ? Errno.ENOENT : 0);
        return account.name();
    }

    private static int getpwnam0(long name) {
        return Account.user(name) instanceof Account user ? user.id() : -1;
    }

    private static int getgrnam0(long name) {
        return Account.group(name) instanceof Account group ? group.id() : -1;
    }

    private static int fgetxattr0(int fd, long name, long value, int length) throws UnixException {
        return check(call(Linux.FGETXATTR, fd, name, value, length));
    }

    private static void fsetxattr0(int fd, long name, long value, int length) throws UnixException {
        check(call(Linux.FSETXATTR, fd, name, value, length, 0));
    }

    private static void fremovexattr0(int fd, long name) throws UnixException {
        check(call(Linux.FREMOVEXATTR, fd, name));
    }

    static int flistxattr(int fd, long list, int size) throws UnixException {
        return check(call(Linux.FLISTXATTR, fd, list, size));
    }
}
