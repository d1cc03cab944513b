package cezve.runtime;

import jdk.internal.vm.Continuation_Stacks;

/** The stacks of virtual threads. Each has a handle like that of a platform thread, which a later thread may reuse. */
public final class Continuations {
    /** Why a thread has left its carrier. Any other result is how long it waits in a monitor, or zero for no limit. */
    public static final long ENDED = -3, YIELDED = -2, BLOCKED = -1;

    private Continuations() {}

    public static native long create(Thread thread);

    /** Runs a thread until it leaves the current one, its carrier. */
    public static native long resume(long handle, boolean isInterrupted);

    /** Leaves the carrier, unless the current thread is pinned to it. */
    public static native boolean suspend();

    public static native void pin(int change);

    /** Waits for a thread that may have been given its turn at a monitor. */
    public static native Thread nextUnblocked();

    private static void run() {
        Continuation_Stacks.of(VirtualThread_Stacks.of(Scheduler.current()).cont).target.run();
    }
}
