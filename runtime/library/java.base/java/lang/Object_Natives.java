package java.lang;

import cezve.runtime.Instances;
import cezve.runtime.Monitors;
import cezve.runtime.Scheduler;
import cezve.runtime.Threads;

/** Java allows no other class to declare the final methods, so they have a {@code $} after their names here. */
final class Object_Natives {
    Class<?> getClass$() {
        return Instances.classOf(this);
    }

    public int hashCode() {
        return Instances.identityHash(this);
    }

    protected Object clone() throws CloneNotSupportedException {
        Object copy = Instances.copy(this);
        if (copy == null) {
            throw new CloneNotSupportedException(getClass().getName());
        }
        return copy;
    }

    void notify$() {
        Monitors.wake(this, 1);
    }

    void notifyAll$() {
        Monitors.wake(this, Integer.MAX_VALUE);
    }

    private void wait0(long milliseconds) throws InterruptedException {
        // Waking nobody checks that the monitor is held.
        Monitors.wake(this, 0);
        Thread_Life self = Thread_Life.of(Thread.currentThread());
        Scheduler.clearAlert();
        boolean wasNotified = false;
        if (!Thread.currentThread().isInterrupted()) {
            self.setStatus(milliseconds == 0 ? Threads.WAITING : Threads.TIMED_WAITING);
            wasNotified = Monitors.sleepOn(this, Math.min(milliseconds, Long.MAX_VALUE / 1_000_000) * 1_000_000);
            self.setStatus(Threads.RUNNABLE);
        }
        if (!wasNotified && Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
