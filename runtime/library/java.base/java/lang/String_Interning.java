package java.lang;

import cezve.runtime.Instances;

final class String_Interning {
    public String intern() {
        return Instances.intern((String) (Object) this);
    }
}
