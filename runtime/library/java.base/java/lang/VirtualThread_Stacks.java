package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Continuations;
import cezve.runtime.Traces;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.Continuation_Stacks;

/** What HotSpot does for a virtual thread that leaves its carrier at a monitor. */
public final class VirtualThread_Stacks {
    private static final int BLOCKING = 12, BLOCKED = 13, UNBLOCKED = 14, WAITING = 15, WAIT = 16, TIMED_WAITING = 17,
            TIMED_WAIT = 18;

    public Continuation cont;
    private volatile int state;
    private volatile boolean blockPermit;
    private volatile boolean notified;
    private long timeout;

    private native boolean compareAndSetState(int expected, int next);

    private native void submitRunContinuation();

    private native void original$mount();

    @Added
    public static VirtualThread_Stacks of(Thread thread) {
        return (VirtualThread_Stacks) (Object) thread;
    }

    private void mount() {
        Continuation_Stacks.of(cont).thread = (Thread) (Object) this;
        notified = false;
        original$mount();
    }

    /** Tells the JDK's {@code afterYield} what {@link Continuations#resume} has returned. */
    @Added
    public void noteMonitor(long reason) {
        timeout = reason;
        state = reason == Continuations.BLOCKED ? BLOCKING : reason == 0 ? WAITING : TIMED_WAITING;
    }

    private static void unblockVirtualThreads() {
        while (true) {
            Thread thread = Continuations.nextUnblocked();
            if (thread != null) {
                of(thread).unblock();
            }
        }
    }

    /** A thread that this wakes for nothing goes back to sleep. */
    private void unblock() {
        blockPermit = true;
        notified = true;
        int seen = state;
        if ((seen == BLOCKED || seen == WAIT || seen == TIMED_WAIT) && compareAndSetState(seen, UNBLOCKED)) {
            submitRunContinuation();
        }
    }

    StackTraceElement[] asyncGetStackTrace() {
        return Traces.of((Thread) (Object) this, Continuation_Stacks.of(cont).handle);
    }

    private static void postPinnedEvent(String operation) {}

    private void notifyJvmtiStart() {}

    private void notifyJvmtiEnd() {}

    private void notifyJvmtiMount(boolean hide) {}

    private void notifyJvmtiUnmount(boolean hide) {}

    private static void notifyJvmtiDisableSuspend(boolean enter) {}
}
