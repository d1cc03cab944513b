package jdk.internal.foreign;

import jdk.internal.misc.Unsafe;

final class MemorySessionImpl_Closing {
    /** The JVM discards compiled code that has hoisted this check out of a loop. Here it must not be hoisted. */
    public void checkValidStateRaw() {
        if ((Object) this instanceof SharedSession) {
            Unsafe.getUnsafe().loadFence();
        }
        original$checkValidStateRaw();
    }

    private native void original$checkValidStateRaw();
}
