package jdk.internal.misc;

import cezve.runtime.Traces;
import jdk.internal.foreign.MemorySessionImpl;

final class ScopedMemoryAccess_Closing {
    /** The session is marked as closed already, so only the accesses that have begun can still reach its memory. */
    void closeScope0(MemorySessionImpl session, ScopedMemoryAccess.ScopedAccessError error) {
        Traces.awaitOthersOutside(ScopedMemoryAccess.class);
    }
}
