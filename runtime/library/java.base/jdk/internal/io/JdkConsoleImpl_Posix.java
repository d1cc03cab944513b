package jdk.internal.io;

import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.IOException;

final class JdkConsoleImpl_Posix {
    private static final int LOCAL_MODES = 3;
    private static final int ECHO = 8;

    /** Gives the earlier setting. */
    private static boolean echo(boolean on) throws IOException {
        int[] settings = new int[16];
        Posix.check(Posix.call(Linux.IOCTL, 0, Posix.TCGETS, Posix.address(settings)));
        int modes = settings[LOCAL_MODES];
        settings[LOCAL_MODES] = on ? modes | ECHO : modes & ~ECHO;
        Posix.check(Posix.call(Linux.IOCTL, 0, Posix.TCSETS, Posix.address(settings)));
        return (modes & ECHO) != 0;
    }
}
