package java.io;

import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;

final class Console_Posix {
    /** A bit for each standard stream that is a terminal. */
    private static int ttyStatus() {
        int status = 0;
        for (int fd = 0; fd < 3; fd++) {
            if (Posix.call(Linux.IOCTL, fd, Posix.TCGETS, Posix.address(new int[16])) == 0) {
                status |= 1 << fd;
            }
        }
        return status;
    }
}
