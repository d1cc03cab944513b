package jdk.internal.vm;

import cezve.runtime.Added;
import cezve.runtime.Continuations;

/** Only virtual threads are continuations here, so they do not nest. */
public final class Continuation_Stacks {
    public Runnable target;
    private boolean done;

    @Added
    public Thread thread;

    /** Zero before the first run. */
    @Added
    public volatile long handle;

    static void clinit$() {}

    @Added
    public static Continuation_Stacks of(Continuation continuation) {
        return (Continuation_Stacks) (Object) continuation;
    }

    public void run() {
        if (thread == null) {
            throw new UnsupportedOperationException("cezve supports continuations only as virtual threads");
        }
        if (handle == 0) {
            handle = Continuations.create(thread);
        }
        long reason = Continuations.resume(handle, thread.isInterrupted());
        if (reason == Continuations.ENDED) {
            done = true;
        } else if (reason != Continuations.YIELDED) {
            VirtualThread_Stacks.of(thread).noteMonitor(reason);
        }
    }

    public static boolean yield(ContinuationScope scope) {
        return Continuations.suspend();
    }

    public static void pin() {
        Continuations.pin(1);
    }

    public static void unpin() {
        Continuations.pin(-1);
    }
}
