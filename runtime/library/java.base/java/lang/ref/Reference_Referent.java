package java.lang.ref;

final class Reference_Referent {
    private Object referent;

    static void startReferenceHandlerThread(ThreadGroup group) {}

    private boolean refersTo0(Object object) {
        return referent == object;
    }

    private void clear0() {
        referent = null;
    }
}
