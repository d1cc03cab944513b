package sun.management;

import cezve.runtime.Added;
import cezve.runtime.Libc;
import cezve.runtime.Posix;
import cezve.runtime.Statistics;
import cezve.runtime.arch.Linux;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadInfo_Runtime;
import java.util.Arrays;
import jdk.internal.access.SharedSecrets;

/** Only the current thread's time is measured, as {@code isThreadCpuTimeSupported} says. */
final class ThreadImpl_Runtime {
    private static final int CLOCK_THREAD_CPUTIME = 3;
    private static final int RUSAGE_THREAD = 1;

    static Thread[] getThreads() {
        return SharedSecrets.getJavaLangAccess().getAllThreads();
    }

    private static void getThreadInfo1(long[] ids, int depth, ThreadInfo[] infos) {
        Thread[] threads = getThreads();
        for (int index = 0; index < ids.length; index++) {
            for (Thread thread : threads) {
                if (thread.threadId() == ids[index]) {
                    infos[index] = describe(thread, depth);
                }
            }
        }
    }

    private static ThreadInfo[] dumpThreads0(long[] ids, boolean monitors, boolean synchronizers, int depth) {
        long[] wanted = ids != null ? ids : Arrays.stream(getThreads()).mapToLong(Thread::threadId).toArray();
        ThreadInfo[] infos = new ThreadInfo[wanted.length];
        getThreadInfo1(wanted, depth, infos);
        return infos;
    }

    /** A negative depth is the whole stack. */
    @Added
    private static ThreadInfo describe(Thread thread, int depth) {
        StackTraceElement[] stack = depth == 0 ? new StackTraceElement[0] : thread.getStackTrace();
        return ThreadInfo_Runtime.of(thread, depth < 0 || depth > stack.length ? stack : Arrays.copyOf(stack, depth));
    }

    private static void setThreadCpuTimeEnabled0(boolean enabled) {}

    private static long getThreadTotalCpuTime0(long id) {
        return Libc.clock(CLOCK_THREAD_CPUTIME);
    }

    private static void getThreadTotalCpuTime1(long[] ids, long[] times) {
        Arrays.fill(times, getThreadTotalCpuTime0(0));
    }

    private static long getThreadUserCpuTime0(long id) {
        long[] usage = new long[18];
        Posix.call(Linux.GETRUSAGE, RUSAGE_THREAD, Posix.address(usage));
        return usage[0] * 1_000_000_000 + usage[1] * 1000;
    }

    private static void getThreadUserCpuTime1(long[] ids, long[] times) {
        Arrays.fill(times, getThreadUserCpuTime0(0));
    }

    private static Thread[] findMonitorDeadlockedThreads0() {
        throw new UnsupportedOperationException("cezve does not detect deadlocks");
    }

    private static void resetPeakThreadCount0() {
        Statistics.resetPeakThreads();
    }
}
