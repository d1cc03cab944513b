package java.lang.ref;

import cezve.runtime.Added;
import cezve.runtime.References;

public final class Reference_Referent {
    private Object referent;
    private volatile ReferenceQueue<Object> queue;

    private native void enqueueFromPending();

    static void startReferenceHandlerThread(ThreadGroup group) {}

    @Added
    public static Reference_Referent of(Reference<?> reference) {
        return (Reference_Referent) (Object) reference;
    }

    /** The collector has cleared it. */
    @Added
    public void deliver() {
        if ((Object) this instanceof jdk.internal.ref.Cleaner cleaner) {
            cleaner.clean();
            return;
        }
        ReferenceQueue_Handling target = ReferenceQueue_Handling.of(queue);
        enqueueFromPending();
        if (target.startReader != null) {
            target.startReader.run();
            target.startReader = null;
        }
    }

    private static boolean waitForReferenceProcessing() throws InterruptedException {
        return References.awaitHandler();
    }

    public boolean isEnqueued() {
        References.expect();
        return original$isEnqueued();
    }

    private native boolean original$isEnqueued();

    private boolean refersTo0(Object object) {
        return referent == object;
    }

    private void clear0() {
        referent = null;
    }
}
