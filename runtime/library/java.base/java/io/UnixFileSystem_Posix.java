package java.io;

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
import jdk.internal.util.StaticProperty;

final class UnixFileSystem_Posix {
    private static final long UTIME_OMIT = (1 << 30) - 2;

    private char slash;
    private char colon;

    /** The original keeps the working directory, which is not known at build time. */
    void init$() {
        slash = '/';
        colon = ':';
    }

    String get$userDir() {
        return StaticProperty.userDir();
    }

    /** Resolves the longest prefix that exists, and collapses the dots in the rest. */
    private String canonicalize0(String path) throws IOException {
        byte[] resolved = new byte[Posix.PATH_MAX];
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            long result = Libc.realpath(Posix.string(path.substring(0, end)), Posix.address(resolved));
            if (result > 0) {
                return collapse(CStrings.stringAt(Posix.address(resolved)) + path.substring(end));
            }
            if (result != Errno.ENOENT && result != Errno.ENOTDIR && result != Errno.EACCES) {
                Posix.check(result);
            }
        }
        return collapse(path);
    }

    @Added
    private static String collapse(String absolutePath) {
        StringBuilder result = new StringBuilder();
        for (int start = 0, end; start < absolutePath.length(); start = end + 1) {
            int slash = absolutePath.indexOf('/', start);
            end = slash < 0 ? absolutePath.length() : slash;
            String name = absolutePath.substring(start, end);
            if (name.equals("..")) {
                result.setLength(Math.max(0, result.lastIndexOf("/")));
            } else if (!name.isEmpty() && !name.equals(".")) {
                result.append('/').append(name);
            }
        }
        return result.isEmpty() ? "/" : result.toString();
    }

    private int getBooleanAttributes0(File file) {
        Status status = Status.of(file.getPath());
        return status.failure != 0 ? 0 : java.io.FileSystem.BA_EXISTS
                | (status.isRegular() ? java.io.FileSystem.BA_REGULAR : 0)
                | (status.isDirectory() ? java.io.FileSystem.BA_DIRECTORY : 0);
    }

    /** The JDK's bits for reading, writing and executing are those of Unix. */
    private boolean checkAccess0(File file, int access) {
        return Descriptors.access(Posix.string(file.getPath()), access) == 0;
    }

    private long getLastModifiedTime0(File file) {
        Status status = Status.of(file.getPath());
        return status.seconds(Status.MODIFIED) * 1000 + status.nanoseconds(Status.MODIFIED) / 1_000_000;
    }

    private long getLength0(File file) {
        return Status.of(file.getPath()).size();
    }

    private boolean setPermission0(File file, int access, boolean enable, boolean ownerOnly) {
        Status status = Status.of(file.getPath());
        int bits = access * (ownerOnly ? 0100 : 0111);
        int mode = enable ? status.mode() | bits : status.mode() & ~bits;
        return status.failure == 0 && Posix.call(Linux.FCHMODAT, Posix.AT_FDCWD, Posix.string(file.getPath()), mode) == 0;
    }

    private boolean setReadOnly0(File file) {
        return setPermission0(file, java.io.FileSystem.ACCESS_WRITE, false, false);
    }

    private boolean createFileExclusively0(String path) throws IOException {
        int fd = Descriptors.open(Posix.AT_FDCWD, Posix.string(path), Posix.O_RDWR | Posix.O_CREAT | Posix.O_EXCL, 0666);
        if (fd == Errno.EEXIST || path.equals("/")) {
            return false;
        }
        Posix.close((int) Posix.check(fd));
        return true;
    }

    private boolean delete0(File file) {
        long path = Posix.string(file.getPath());
        return Posix.call(Linux.UNLINKAT, Posix.AT_FDCWD, path, 0) == 0
                || Posix.call(Linux.UNLINKAT, Posix.AT_FDCWD, path, Posix.AT_REMOVEDIR) == 0;
    }

    private String[] list0(File file) {
        return JavaHome.list(file.getPath()) instanceof String[] names ? names : Descriptors.list(file.getPath());
    }

    private boolean createDirectory0(File file) {
        return Posix.call(Linux.MKDIRAT, Posix.AT_FDCWD, Posix.string(file.getPath()), 0777) == 0;
    }

    private boolean rename0(File from, File to) {
        long source = Posix.string(from.getPath());
        return Posix.call(Linux.RENAMEAT, Posix.AT_FDCWD, source, Posix.AT_FDCWD, Posix.string(to.getPath())) == 0;
    }

    private boolean setLastModifiedTime0(File file, long millis) {
        long[] times = {0, UTIME_OMIT, millis / 1000, millis % 1000 * 1_000_000};
        return Posix.call(Linux.UTIMENSAT, Posix.AT_FDCWD, Posix.string(file.getPath()), Posix.address(times)) == 0;
    }

    private long getSpace0(File file, int kind) {
        Volume volume = Volume.of(Posix.string(file.getPath()));
        return volume.blockSize() * switch (kind) {
            case java.io.FileSystem.SPACE_TOTAL -> volume.blocks();
            case java.io.FileSystem.SPACE_FREE -> volume.freeBlocks();
            default -> volume.usableBlocks();
        };
    }

    private long getNameMax0(String path) {
        Volume volume = Volume.of(Posix.string(path));
        return volume.failure() == 0 ? volume.longestName() : 255;
    }
}
