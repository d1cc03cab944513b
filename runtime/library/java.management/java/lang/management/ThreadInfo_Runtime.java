package java.lang.management;

import cezve.runtime.Added;
import java.util.concurrent.locks.LockSupport;

public final class ThreadInfo_Runtime {
    private Thread.State threadState;

    private ThreadInfo_Runtime(Thread thread, int status, Object lock, Thread owner,
            long blockedCount, long blockedTime, long waitedCount, long waitedTime, StackTraceElement[] stack) {}

    /** The runtime neither counts nor times waits. */
    @Added
    public static ThreadInfo of(Thread thread, StackTraceElement[] stack) {
        var info = new ThreadInfo_Runtime(thread, 0, LockSupport.getBlocker(thread), null, 0, -1, 0, -1, stack);
        info.threadState = thread.getState();
        return (ThreadInfo) (Object) info;
    }
}
