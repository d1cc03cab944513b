package sun.nio.fs;

import cezve.runtime.Added;
import cezve.runtime.Status;

final class UnixFileAttributes_Posix {
    private int st_mode, st_nlink, st_uid, st_gid;
    private long st_ino, st_dev, st_rdev, st_size;
    private long st_atime_sec, st_mtime_sec, st_ctime_sec, st_birthtime_sec;
    private long st_atime_nsec, st_mtime_nsec, st_ctime_nsec, st_birthtime_nsec;
    private boolean birthtime_available;

    @Added
    void fill(Status status) {
        st_mode = status.mode();
        st_nlink = status.links();
        st_uid = status.owner();
        st_gid = status.group();
        st_ino = status.inode();
        st_dev = status.device();
        st_rdev = status.specialDevice();
        st_size = status.size();
        st_atime_sec = status.seconds(Status.ACCESSED);
        st_atime_nsec = status.nanoseconds(Status.ACCESSED);
        st_mtime_sec = status.seconds(Status.MODIFIED);
        st_mtime_nsec = status.nanoseconds(Status.MODIFIED);
        st_ctime_sec = status.seconds(Status.CHANGED);
        st_ctime_nsec = status.nanoseconds(Status.CHANGED);
        st_birthtime_sec = status.seconds(Status.CREATED);
        st_birthtime_nsec = status.nanoseconds(Status.CREATED);
        birthtime_available = status.hasCreationTime();
    }
}
