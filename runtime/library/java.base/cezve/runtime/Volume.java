package cezve.runtime;

import cezve.runtime.arch.Linux;

/** What {@code statfs} says about a file system. All is zero after a failure. */
public record Volume(int failure, long blockSize, long blocks, long freeBlocks, long usableBlocks, long longestName) {
    public static Volume of(long path) {
        return query(Linux.STATFS, path);
    }

    public static Volume of(int fd) {
        return query(Linux.FSTATFS, fd);
    }

    private static Volume query(int call, long file) {
        long[] words = new long[15];
        int failure = (int) Posix.call(call, file, Posix.address(words));
        return new Volume(failure, words[9], words[2], words[3], words[4], words[8]);
    }
}
