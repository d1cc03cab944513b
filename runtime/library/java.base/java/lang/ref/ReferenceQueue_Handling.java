package java.lang.ref;

import cezve.runtime.Added;
import cezve.runtime.References;

public final class ReferenceQueue_Handling {
    /** What to do when the collector's first reference arrives. */
    @Added
    public Runnable startReader;

    @Added
    public static ReferenceQueue_Handling of(ReferenceQueue<?> queue) {
        return (ReferenceQueue_Handling) (Object) queue;
    }

    public Reference<?> poll() {
        References.expect();
        return original$poll();
    }

    private Reference<?> poll0() {
        References.expect();
        return original$poll0();
    }

    private native Reference<?> original$poll();

    private native Reference<?> original$poll0();
}
