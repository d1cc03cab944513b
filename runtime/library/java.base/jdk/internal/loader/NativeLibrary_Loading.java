package jdk.internal.loader;

import cezve.runtime.CStrings;
import cezve.runtime.Libraries;

final class NativeLibrary_Loading {
    static long findEntry0(long handle, String name) {
        return Libraries.find(handle, CStrings.of(name));
    }
}
