package java.util.prefs;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;

/** Each method reports a failure as a positive {@code errno}. */
final class FileSystemPreferences_Posix {
    private static final int F_SETLK = 6;
    private static final int F_RDLCK = 0;
    private static final int F_WRLCK = 1;

    /** A descriptor that holds the lock, or zero, and the failure. */
    private static int[] lockFile0(String path, int permissions, boolean shared) {
        int flags = shared ? Posix.O_RDONLY : Posix.O_WRONLY | Posix.O_CREAT;
        int fd = Descriptors.open(Posix.AT_FDCWD, Posix.string(path), flags, permissions);
        if (fd < 0) {
            return new int[] {0, -fd};
        }
        // A struct flock for the whole file.
        long[] lock = {shared ? F_RDLCK : F_WRLCK, 0, 0, 0};
        int result = (int) Posix.call(Linux.FCNTL, fd, F_SETLK, Posix.address(lock));
        if (result < 0) {
            Posix.close(fd);
            return new int[] {0, -result};
        }
        return new int[] {fd, 0};
    }

    /** Closing a file drops its locks. */
    private static int unlockFile0(int fd) {
        return (int) -Posix.close(fd);
    }

    private static int chmod(String path, int permissions) {
        return (int) -Posix.call(Linux.FCHMODAT, Posix.AT_FDCWD, Posix.string(path), permissions);
    }
}
