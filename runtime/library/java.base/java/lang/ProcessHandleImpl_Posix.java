package java.lang;

import cezve.runtime.Descriptors;
import cezve.runtime.Errno;
import cezve.runtime.Posix;
import cezve.runtime.ProcessStatus;
import cezve.runtime.arch.Linux;

final class ProcessHandleImpl_Posix {
    private static final int NOT_A_CHILD = -2;
    private static final int P_PID = 1;
    private static final int WEXITED = 4;
    private static final int WNOWAIT = 0x1000000;
    private static final int CLD_EXITED = 1;
    private static final int SIGKILL = 9;
    private static final int SIGTERM = 15;

    /** As in a shell, death by a signal gives 128 and its number. */
    private static int waitForProcessExit0(long pid, boolean reap) {
        int[] info = new int[32];
        long result = Posix.call(Linux.WAITID, P_PID, pid, Posix.address(info), reap ? WEXITED : WEXITED | WNOWAIT, 0);
        if (result < 0) {
            return result == Errno.ECHILD ? NOT_A_CHILD : -1;
        }
        return info[2] == CLD_EXITED ? info[6] : 128 + info[6];
    }

    private static long getCurrentPid0() {
        return Posix.call(Linux.GETPID);
    }

    /** A start time tells a process from a later one with its number. Zero stands for any. */
    private static long parent0(long pid, long start) {
        ProcessStatus status = ProcessStatus.of(pid);
        return status != null && (start == 0 || start == status.start()) ? status.parent() : -1;
    }

    private static long isAlive0(long pid) {
        return ProcessStatus.of(pid) instanceof ProcessStatus status ? status.start() : -1;
    }

    private static boolean destroy0(long pid, long start, boolean forcibly) {
        return (start == 0 || start == isAlive0(pid)) && Posix.call(Linux.KILL, pid, forcibly ? SIGKILL : SIGTERM) == 0;
    }

    /** Counts the children of a process, or with zero all processes, and lists as many as fit. */
    private static int getProcessPids0(long parent, long[] pids, long[] parents, long[] starts) {
        String[] names = Descriptors.list("/proc");
        if (names == null) {
            throw new RuntimeException("Unable to open /proc");
        }
        int count = 0;
        for (String name : names) {
            ProcessStatus status = name.charAt(0) > '0' && name.charAt(0) <= '9' ? ProcessStatus.of(Long.parseLong(name)) : null;
            if (status == null || parent != 0 && status.parent() != parent) {
                continue;
            }
            if (count < pids.length) {
                pids[count] = Long.parseLong(name);
                if (parents != null) {
                    parents[count] = status.parent();
                }
                if (starts != null) {
                    starts[count] = status.start();
                }
            }
            count++;
        }
        return count;
    }
}
