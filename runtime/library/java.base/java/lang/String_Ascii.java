package java.lang;

import cezve.runtime.Added;

public final class String_Ascii {
    private byte[] value;

    native boolean isLatin1();

    @Added
    public boolean isAscii() {
        return isLatin1() && !StringCoding.hasNegatives(value, 0, value.length);
    }
}
