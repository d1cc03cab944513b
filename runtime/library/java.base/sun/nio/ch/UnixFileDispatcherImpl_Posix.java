package sun.nio.ch;

import static sun.nio.ch.Transfers.call;
import static sun.nio.ch.Transfers.readStatus;
import static sun.nio.ch.Transfers.status;

import cezve.runtime.Added;
import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.Posix;
import cezve.runtime.Status;
import cezve.runtime.Volume;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;
import jdk.internal.misc.Unsafe;

final class UnixFileDispatcherImpl_Posix {
    private static final int F_SETLK = 6;
    private static final int F_SETLKW = 7;
    private static final int F_RDLCK = 0;
    private static final int F_WRLCK = 1;
    private static final int F_UNLCK = 2;
    private static final int PROT_READ = 1;
    private static final int PROT_WRITE = 2;
    private static final int MAP_SHARED = 1;
    private static final int MAP_PRIVATE = 2;
    private static final int MAP_SYNC_VALIDATE = 0x80003;

    static int read0(FileDescriptor fd, long address, int length) throws IOException {
        return (int) readStatus(call(Linux.READ, fd, address, length, 0));
    }

    static int pread0(FileDescriptor fd, long address, int length, long position) throws IOException {
        return (int) readStatus(call(Linux.PREAD, fd, address, length, position));
    }

    static long readv0(FileDescriptor fd, long vectors, int count) throws IOException {
        return readStatus(call(Linux.READV, fd, vectors, count, 0));
    }

    static int write0(FileDescriptor fd, long address, int length) throws IOException {
        return (int) status(call(Linux.WRITE, fd, address, length, 0));
    }

    static int pwrite0(FileDescriptor fd, long address, int length, long position) throws IOException {
        return (int) status(call(Linux.PWRITE, fd, address, length, position));
    }

    static long writev0(FileDescriptor fd, long vectors, int count) throws IOException {
        return status(call(Linux.WRITEV, fd, vectors, count, 0));
    }

    static int force0(FileDescriptor fd, boolean metadata) throws IOException {
        return (int) status(call(metadata ? Linux.FSYNC : Linux.FDATASYNC, fd, 0, 0, 0));
    }

    /** A negative offset asks for the position. */
    static long seek0(FileDescriptor fd, long offset) throws IOException {
        return status(call(Linux.LSEEK, fd, Math.max(offset, 0), offset < 0 ? Posix.SEEK_CUR : Posix.SEEK_SET, 0));
    }

    static int truncate0(FileDescriptor fd, long size) throws IOException {
        return (int) status(call(Linux.FTRUNCATE, fd, size, 0, 0));
    }

    static long size0(FileDescriptor fd) throws IOException {
        return status(Status.sizeOf(Descriptors.of(fd)));
    }

    static int available0(FileDescriptor fd) throws IOException {
        return Descriptors.available(Descriptors.of(fd));
    }

    static boolean isOther0(FileDescriptor fd) throws IOException {
        Status status = Status.of(Descriptors.of(fd));
        Posix.check(status.failure);
        return !status.isRegular() && !status.isDirectory();
    }

    static int lock0(FileDescriptor fd, boolean blocking, long position, long size, boolean shared) throws IOException {
        long result = setLock(fd, blocking ? F_SETLKW : F_SETLK, shared ? F_RDLCK : F_WRLCK, position, size);
        if (!blocking && (result == Errno.EAGAIN || result == Errno.EACCES)) {
            return FileDispatcher.NO_LOCK;
        }
        return result == Errno.EINTR ? FileDispatcher.INTERRUPTED : (int) Posix.check(result);
    }

    static void release0(FileDescriptor fd, long position, long size) throws IOException {
        Posix.check(setLock(fd, F_SETLK, F_UNLCK, position, size));
    }

    @Added
    private static long setLock(FileDescriptor fd, int command, int type, long position, long size) {
        long[] lock = {type, position, size == Long.MAX_VALUE ? 0 : size, 0};
        return call(Linux.FCNTL, fd, command, Posix.address(lock), 0);
    }

    static void closeIntFD(int fd) throws IOException {
        if (fd != -1) {
            Posix.check(Posix.close(fd));
        }
    }

    static long allocationGranularity0() {
        return Unsafe.getUnsafe().pageSize();
    }

    /** The modes are read-only, shared and private. */
    static long map0(FileDescriptor fd, int mode, long position, long length, boolean synchronous) throws IOException {
        int protection = mode == 0 ? PROT_READ : PROT_READ | PROT_WRITE;
        int flags = synchronous ? MAP_SYNC_VALIDATE : mode == 2 ? MAP_PRIVATE : MAP_SHARED;
        long address = Posix.call(Linux.MMAP, 0, length, protection, flags, Descriptors.of(fd), position);
        if (address == Errno.ENOMEM) {
            throw new OutOfMemoryError("Map failed");
        }
        return Posix.check(address);
    }

    static int unmap0(long address, long length) {
        return (int) Posix.call(Linux.MUNMAP, address, length);
    }

    /** Gives the size of a block. */
    static int setDirect0(FileDescriptor fd) throws IOException {
        long flags = Posix.check(call(Linux.FCNTL, fd, Posix.F_GETFL, 0, 0));
        Posix.check(call(Linux.FCNTL, fd, Posix.F_SETFL, flags | Linux.O_DIRECT, 0));
        Volume volume = Volume.of(Descriptors.of(fd));
        Posix.check(volume.failure());
        return (int) volume.blockSize();
    }
}
