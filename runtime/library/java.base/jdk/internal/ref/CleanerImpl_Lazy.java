package jdk.internal.ref;

import cezve.runtime.References;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.ReferenceQueue_Handling;
import java.util.concurrent.ThreadFactory;

/** A cleaner gets its thread when it first has something to clean, unless the application makes that thread. */
final class CleanerImpl_Lazy {
    ReferenceQueue<Object> queue;

    public void start(java.lang.ref.Cleaner cleaner, ThreadFactory factory) {
        if (factory != null && factory.getClass().getClassLoader() != null) {
            original$start(cleaner, factory);
            return;
        }
        References.expect();
        // The thread ends when there is nothing left to clean, so the cleaner itself is one such thing.
        new CleanerImpl.CleanerCleanable(cleaner);
        ReferenceQueue_Handling.of(queue).startReader = new CleanerStart((Runnable) (Object) this, factory);
    }

    private native void original$start(java.lang.ref.Cleaner cleaner, ThreadFactory factory);
}
