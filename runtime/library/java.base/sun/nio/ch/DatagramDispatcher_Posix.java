package sun.nio.ch;

import static sun.nio.ch.Transfers.call;
import static sun.nio.ch.Transfers.checkPort;

import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.FileDescriptor;
import java.io.IOException;

final class DatagramDispatcher_Posix {
    static int read0(FileDescriptor fd, long address, int length) throws IOException {
        return (int) Transfers.readStatus(checkPort(call(Linux.READ, fd, address, length, 0)));
    }

    static long readv0(FileDescriptor fd, long vectors, int count) throws IOException {
        return Transfers.readStatus(checkPort(call(Linux.READV, fd, vectors, count, 0)));
    }

    static int write0(FileDescriptor fd, long address, int length) throws IOException {
        return (int) Transfers.status(checkPort(call(Linux.WRITE, fd, address, length, 0)));
    }

    static long writev0(FileDescriptor fd, long vectors, int count) throws IOException {
        return Transfers.status(checkPort(call(Linux.WRITEV, fd, vectors, count, 0)));
    }

    static void dup0(FileDescriptor from, FileDescriptor to) throws IOException {
        Posix.check(Posix.call(Linux.DUP3, Descriptors.of(from), Descriptors.of(to)));
    }
}
