package java.lang.invoke;

import cezve.runtime.Added;
import cezve.runtime.World;

/**
 * A form gets its code when it is first called. Most forms are only steps on the way to others, and a handle that has
 * no code yet can lie in the heap image.
 */
final class LambdaForm_Lazy {
    MemberName vmentry;

    @Added
    private long entry;

    private native void original$compileToBytecode();

    public void prepare() {}

    void compileToBytecode() {}

    @Added
    long entry() {
        return entry != 0 ? entry : link();
    }

    @Added
    private long link() {
        World.requireRunTime();
        original$compileToBytecode();
        if (vmentry == null) {
            throw new InternalError("a method handle is too large to be compiled");
        }
        return entry = ((MemberName_Members) (Object) vmentry).target.entry();
    }
}
