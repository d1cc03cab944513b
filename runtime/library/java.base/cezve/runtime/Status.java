package cezve.runtime;

import cezve.runtime.arch.Linux;
import jdk.internal.misc.Unsafe;

/** What the kernel knows about a file: a {@code struct statx}, which is the same on every processor. */
public final class Status {
    public static final int ACCESSED = 64;
    public static final int CREATED = 80;
    public static final int CHANGED = 96;
    public static final int MODIFIED = 112;
    private static final int BASIC_FIELDS = 0x7ff;
    private static final int CREATION_TIME = 0x800;
    private static final int BLKGETSIZE64 = 0x80081272;

    private final long[] words = new long[32];

    /** Zero, or why there is no status. */
    public final int failure;

    public Status(int directory, long path, int flags) {
        int embedded = JavaHome.open(path, Posix.O_RDONLY);
        if (embedded >= 0) {
            failure = read(embedded, Posix.string(""), Posix.AT_EMPTY_PATH);
            Posix.close(embedded);
        } else {
            failure = read(directory, path, flags);
        }
    }

    public static Status of(String path) {
        return new Status(Posix.AT_FDCWD, Posix.string(path), 0);
    }

    public static Status of(int fd) {
        return new Status(fd, Posix.string(""), Posix.AT_EMPTY_PATH);
    }

    /** The size of an open file, which for a block device is not in its status. */
    public static long sizeOf(int fd) {
        Status status = of(fd);
        if (status.failure == 0 && status.kind() == 0060000) {
            long[] size = new long[1];
            long result = Posix.call(Linux.IOCTL, fd, BLKGETSIZE64, Posix.address(size));
            return result < 0 ? result : size[0];
        }
        return status.failure < 0 ? status.failure : status.size();
    }

    private int read(int directory, long path, int flags) {
        return (int) Posix.call(Linux.STATX, directory, path, flags, BASIC_FIELDS | CREATION_TIME, Posix.address(words));
    }

    private int intAt(int offset) {
        return Unsafe.getUnsafe().getInt(words, Unsafe.ARRAY_LONG_BASE_OFFSET + offset);
    }

    public int links() {
        return intAt(16);
    }

    public int owner() {
        return intAt(20);
    }

    public int group() {
        return intAt(24);
    }

    public int mode() {
        return intAt(28) & 0xffff;
    }

    private int kind() {
        return mode() & 0170000;
    }

    public boolean isRegular() {
        return kind() == 0100000;
    }

    public boolean isDirectory() {
        return kind() == 0040000;
    }

    /** Whether this is a pipe, a socket or a terminal, where there is no position. */
    public boolean isStream() {
        return kind() == 0010000 || kind() == 0140000 || kind() == 0020000;
    }

    public long inode() {
        return words[4];
    }

    public long size() {
        return words[5];
    }

    public boolean hasCreationTime() {
        return (intAt(0) & CREATION_TIME) != 0;
    }

    public long seconds(int time) {
        return words[time / 8];
    }

    public int nanoseconds(int time) {
        return intAt(time + 8);
    }

    /** The device that a special file stands for. */
    public long specialDevice() {
        return deviceAt(128);
    }

    public long device() {
        return deviceAt(136);
    }

    private long deviceAt(int offset) {
        long major = Integer.toUnsignedLong(intAt(offset));
        long minor = Integer.toUnsignedLong(intAt(offset + 4));
        return (major & ~0xfffL) << 32 | (major & 0xfff) << 8 | (minor & ~0xffL) << 12 | minor & 0xff;
    }
}
