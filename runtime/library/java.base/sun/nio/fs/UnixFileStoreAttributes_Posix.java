package sun.nio.fs;

import cezve.runtime.Added;
import cezve.runtime.Volume;

final class UnixFileStoreAttributes_Posix {
    private long f_frsize, f_blocks, f_bfree, f_bavail;

    @Added
    void fill(Volume volume) {
        f_frsize = volume.blockSize();
        f_blocks = volume.blocks();
        f_bfree = volume.freeBlocks();
        f_bavail = volume.usableBlocks();
    }
}
