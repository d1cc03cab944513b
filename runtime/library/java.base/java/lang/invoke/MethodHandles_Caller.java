package java.lang.invoke;

import cezve.runtime.Added;
import cezve.runtime.Fold;

final class MethodHandles_Caller {
    /** What compiled code calls in place of {@code lookup}, since it knows its own class. */
    @Added
    @Fold
    static MethodHandles.Lookup lookupIn(Class<?> caller) {
        return new MethodHandles.Lookup(caller);
    }
}
