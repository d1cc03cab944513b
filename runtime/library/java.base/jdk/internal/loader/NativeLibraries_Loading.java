package jdk.internal.loader;

import cezve.runtime.Added;
import cezve.runtime.CStrings;
import cezve.runtime.Libraries;

/** Loads JNI libraries. The sources that the build has linked in stand for a library too. */
final class NativeLibraries_Loading {
    /** The name of the library that the linked sources stand for, unless they have a hook with the library's name. */
    @Added
    private static String linkedName() {
        return "<linked>";
    }

    @Added
    private static long linked(String symbol) {
        return Libraries.find(Libraries.own(), CStrings.of(symbol));
    }

    public NativeLibrary loadLibrary(Class<?> from, String name) {
        boolean isNamed = linked("JNI_OnLoad_" + name) != 0;
        NativeLibrary library = isNamed ? loadLibrary(from, name, true) : original$loadLibrary(from, name);
        return library == null && linked("cezve_linked_jni") != 0 ? loadLibrary(from, linkedName(), true) : library;
    }

    private native NativeLibrary original$loadLibrary(Class<?> from, String name);

    private native NativeLibrary loadLibrary(Class<?> from, String name, boolean isLinked);

    private static String findBuiltinLib(String file) {
        boolean isUsual = file.length() > 6 && file.startsWith("lib") && file.endsWith(".so");
        String name = isUsual ? file.substring(3, file.length() - 3) : null;
        return name != null && linked("JNI_OnLoad_" + name) != 0 ? name : null;
    }

    private static boolean load(
            NativeLibraries.NativeLibraryImpl library, String name, boolean isLinked, boolean mustSucceed) {
        long handle = isLinked ? Libraries.own() : Libraries.open(CStrings.of(name));
        if (handle == 0) {
            String reason = CStrings.stringAt(Libraries.lastError());
            if (mustSucceed) {
                throw new UnsatisfiedLinkError(name + ": " + reason);
            }
            return false;
        }
        String hookName = isLinked && !name.equals(linkedName()) ? "JNI_OnLoad_" + name : "JNI_OnLoad";
        long hook = Libraries.find(handle, CStrings.of(hookName));
        int version = hook == 0 ? 0x10001 : Libraries.runHook(hook, library.fromClass);
        switch (version) {
            case 0x10001, 0x10002, 0x10004, 0x10006, 0x10008, 0x90000, 0xa0000, 0x130000, 0x140000, 0x150000, 0x180000 -> {}
            default ->
                throw new UnsatisfiedLinkError(
                        "unsupported JNI version 0x" + Integer.toHexString(version).toUpperCase() + " required by " + name);
        }
        library.jniVersion = version;
        library.handle = handle;
        return true;
    }

    /** Linked code stays, and keeps its state. */
    private static void unload(String name, boolean isLinked, long handle) {
        long hook = Libraries.find(handle, CStrings.of(isLinked ? "JNI_OnUnload_" + name : "JNI_OnUnload"));
        if (hook != 0) {
            Libraries.runHook(hook, Object.class);
        }
        if (!isLinked) {
            Libraries.close(handle);
        }
    }
}
