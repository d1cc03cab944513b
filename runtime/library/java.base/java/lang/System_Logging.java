package java.lang;

import cezve.runtime.Expand;

final class System_Logging {
    @Expand
    public static native System.Logger getLogger(String name);
}
