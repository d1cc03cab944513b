package jdk.internal.loader;

import cezve.runtime.CStrings;
import cezve.runtime.Libraries;

/** Libraries whose functions are called without JNI. */
final class RawNativeLibraries_Loading {
    private static boolean load0(RawNativeLibraries.RawNativeLibraryImpl library, String name) {
        library.handle = Libraries.open(CStrings.of(name));
        return library.handle != 0;
    }

    private static void unload0(String name, long handle) {
        Libraries.close(handle);
    }
}
