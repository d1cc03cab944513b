package java.io;

import cezve.runtime.Posix;

final class FileCleanable_Posix {
    private static void cleanupClose0(int fd, long handle) throws IOException {
        if (fd != -1) {
            Posix.check(Posix.close(fd));
        }
    }
}
