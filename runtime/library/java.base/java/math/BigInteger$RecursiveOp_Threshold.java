package java.math;

import java.util.concurrent.ForkJoinPool;

/** Asking the pool only for a parallel product lets big numbers be computed at build time. */
final class BigInteger$RecursiveOp_Threshold {
    private static native int calculateMaximumDepth(int parallelism);

    static void clinit$() {}

    static int get$PARALLEL_FORK_DEPTH_THRESHOLD() {
        return calculateMaximumDepth(ForkJoinPool.getCommonPoolParallelism());
    }
}
