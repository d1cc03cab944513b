package java.lang;

import cezve.runtime.Faults;
import cezve.runtime.Instances;

final class System_Instances {
    public static int identityHashCode(Object object) {
        return object == null ? 0 : Instances.identityHash(object);
    }

    public static void arraycopy(Object from, int start, Object to, int place, int count) {
        if (!Instances.copyElements(from, start, to, place, count)) {
            throw Faults.ofCopy(from, start, to, place, count);
        }
    }
}
