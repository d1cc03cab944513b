package java.lang.ref;

final class PhantomReference_Referent {
    private Object referent;

    private boolean refersTo0(Object object) {
        return referent == object;
    }

    private void clear0() {
        referent = null;
    }
}
