package java.util.stream;

import cezve.runtime.Added;
import cezve.runtime.Uses;

/** A program in which no stream can become parallel carries neither the parallel algorithms nor their pool. */
final class AbstractPipeline_Parallelism {
    private AbstractPipeline_Parallelism sourceStage;

    @Added
    private Object mode;

    public boolean isParallel() {
        return sourceStage.mode instanceof Uses.Parallelism;
    }

    public BaseStream<?, ?> parallel() {
        sourceStage.mode = new Uses.Parallelism();
        return (BaseStream<?, ?>) (Object) this;
    }

    public BaseStream<?, ?> sequential() {
        sourceStage.mode = null;
        return (BaseStream<?, ?>) (Object) this;
    }
}
