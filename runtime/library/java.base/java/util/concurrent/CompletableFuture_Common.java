package java.util.concurrent;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture.AltResult;
import java.util.concurrent.CompletableFuture.Completion;
import jdk.internal.invoke.MhUtil;

/** The original initialiser starts the common pool, which would leave these handles unknown until run time. */
final class CompletableFuture_Common {
    static AltResult NIL;
    private static VarHandle RESULT;
    private static VarHandle STACK;
    private static VarHandle NEXT;

    static void clinit$() {
        NIL = new AltResult(null);
        RESULT = MhUtil.findVarHandle(MethodHandles.lookup(), "result", Object.class);
        STACK = MhUtil.findVarHandle(MethodHandles.lookup(), "stack", Completion.class);
        NEXT = MhUtil.findVarHandle(MethodHandles.lookup(), Completion.class, "next", Completion.class);
    }

    static ForkJoinPool get$ASYNC_POOL() {
        return ForkJoinPool.asyncCommonPool();
    }
}
