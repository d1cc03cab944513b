package java.util.concurrent;

import cezve.runtime.Added;
import cezve.runtime.Throwables;
import java.util.concurrent.ForkJoinTask.Aux;

/** The original's reflection would make every user of the pool, of parallel streams and of big numbers open. */
final class ForkJoinTask_Rethrow {
    private volatile Aux aux;

    private Throwable getException(boolean asExecutionException) {
        if (!((ForkJoinTask<?>) (Object) this).isCompletedAbnormally()) {
            return null;
        }
        Aux failure = aux;
        if (failure == null || failure.ex == null) {
            return new CancellationException();
        }
        Throwable thrown = failure.thread == Thread.currentThread() ? failure.ex : withOwnTrace(failure.ex);
        return asExecutionException ? new ExecutionException(thrown) : thrown;
    }

    /** An exception of the same class that has the other thread's as its cause, where one can be made. */
    @Added
    private static Throwable withOwnTrace(Throwable cause) {
        try {
            if (Throwables.another(cause, cause) instanceof Throwable wrapper) {
                return wrapper;
            }
            return Throwables.another(cause) instanceof Throwable wrapper ? wrapper.initCause(cause) : cause;
        } catch (Throwable refused) {
            return cause;
        }
    }
}
