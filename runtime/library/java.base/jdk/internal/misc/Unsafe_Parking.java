package jdk.internal.misc;

import cezve.runtime.Scheduler;
import cezve.runtime.Threads;

final class Unsafe_Parking {
    public void park(boolean isAbsolute, long time) {
        long nanoseconds = isAbsolute ? Math.min(time - System.currentTimeMillis(), Long.MAX_VALUE / 1_000_000) * 1_000_000 : time;
        Thread thread = Thread_Life.currentCarrierThread();
        // The shortest wait still takes the permit.
        boolean isDue = nanoseconds < 0 || (isAbsolute && (time <= 0 || nanoseconds == 0)) || thread.isInterrupted();
        Thread_Life.of(thread).setStatus(time == 0 ? Threads.PARKED : Threads.TIMED_PARKED);
        Scheduler.park(isDue ? 1 : nanoseconds);
        Thread_Life.of(thread).setStatus(Threads.RUNNABLE);
    }

    public void unpark(Object thread) {
        long handle = thread == null ? 0 : Thread_Life.of((Thread) thread).eetop;
        if (handle != 0) {
            Scheduler.unpark(handle);
        }
    }
}
