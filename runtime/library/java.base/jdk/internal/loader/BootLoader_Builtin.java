package jdk.internal.loader;

final class BootLoader_Builtin {
    /** The natives of {@code java.base} are part of the runtime. */
    public static void loadLibrary(String name) {}
}
