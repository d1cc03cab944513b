package sun.nio.fs;

import cezve.runtime.Added;
import cezve.runtime.CStrings;

final class UnixMountEntry_Posix {
    private byte[] name, dir, fstype, opts;

    /** A {@code struct mntent} begins with pointers to these four strings. */
    @Added
    void fill(long[] entry) {
        name = CStrings.bytesAt(entry[0]);
        dir = CStrings.bytesAt(entry[1]);
        fstype = CStrings.bytesAt(entry[2]);
        opts = CStrings.bytesAt(entry[3]);
    }
}
