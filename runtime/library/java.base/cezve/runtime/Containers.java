package cezve.runtime;

/** The modules, jars and folders that an open executable carries, each by its number. */
public final class Containers {
    private Containers() {}

    static native int count();

    /** The class path is the containers from this one on. */
    static native int firstOnClassPath();

    static native String name(int container);

    static native boolean isFolder(int container);

    /** The JDK's module of this name, or -1. */
    public static native int ofModule(String name);

    /** The JDK's module that has this package, written with dots, or -1. */
    static native int ofPackage(String name);

    /** Where a class of a built-in loader was read, or -1. */
    static native int ofClass(Class<?> type);

    /** Those on the class path that have this file, or this folder if the path ends in a slash. */
    static native int[] find(String path);

    /** Null if there is no such file. */
    public static native byte[] read(int container, String path);

    /** Says whether it could. */
    static native boolean writeJar(int container, int fd);

    /** The path of every file, with a NUL after each. */
    static native String list(int container);

    /** The packages of the classes that a built-in loader has loaded, with a NUL after each. */
    static native String packages(ClassLoader loader);

    public static String[] paths(int container) {
        return items(list(container));
    }

    static String[] items(String joined) {
        return joined.isEmpty() ? new String[0] : joined.substring(0, joined.length() - 1).split("\0", -1);
    }
}
