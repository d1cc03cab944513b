package java.lang;

import cezve.runtime.Encodings;
import cezve.runtime.Libc;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.io.IOException;
import java.nio.charset.Charset;
import jdk.internal.access.JavaIOFileDescriptorAccess;
import jdk.internal.access.SharedSecrets;

/** Processes are spawned directly, since an executable has no helper program beside it. */
final class ProcessImpl_Posix {
    private static JavaIOFileDescriptorAccess fdAccess;
    private static ProcessImpl$LaunchMechanism_Posix launchMechanism;

    static void clinit$() {
        fdAccess = SharedSecrets.getJavaIOFileDescriptorAccess();
        launchMechanism = ProcessImpl$LaunchMechanism_Posix.POSIX_SPAWN;
    }

    static Charset get$JNU_CHARSET() {
        return Encodings.ofHost();
    }

    /** For each standard stream, {@code fds} has a descriptor, or -1 for a pipe, and gets our end of that pipe. */
    private int forkAndExec(int mechanism, byte[] helper, byte[] program, byte[] arguments, int argumentCount,
            byte[] environment, int variableCount, byte[] directory, int[] fds, boolean mergeErrors)
            throws IOException {
        int[] ours = {-1, -1, -1};
        int[] theirs = fds.clone();
        long pid = 0;
        for (int stream = 0; stream < 3 && pid == 0; stream++) {
            int[] ends = new int[2];
            if (fds[stream] == -1 && (pid = Posix.call(Linux.PIPE2, Posix.address(ends), Posix.O_CLOEXEC)) == 0) {
                ours[stream] = ends[stream == 0 ? 1 : 0];
                theirs[stream] = ends[stream == 0 ? 0 : 1];
            }
        }
        if (pid == 0) {
            pid = Libc.spawn(program, arguments, environment, directory, theirs[0], theirs[1], theirs[mergeErrors ? 1 : 2]);
        }
        for (int stream = 0; stream < 3; stream++) {
            if (ours[stream] != -1) {
                Posix.close(theirs[stream]);
                if (pid < 0) {
                    Posix.close(ours[stream]);
                }
            }
            fds[stream] = ours[stream];
        }
        if (pid < 0) {
            throw new IOException("Exec failed, error: " + -pid + " (" + Posix.describe(pid) + ") ");
        }
        return (int) pid;
    }
}
