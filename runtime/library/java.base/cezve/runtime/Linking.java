package cezve.runtime;

/** The natives of the class linker. Reaching one makes a program open. */
public final class Linking {
    private Linking() {}

    /** Loads a class or an array type by the name that {@code Class.forName} takes, or gives null. */
    public static native Class<?> load(String name, ClassLoader loader);

    public static native void initialise(Class<?> type);

    /** By the first letter of its descriptor. */
    public static native Class<?> primitive(char letter);

    public static native Class<?>[] interfaces(Class<?> type);

    /** The offset of a declared instance field, or -1. */
    public static native long fieldOffset(Class<?> type, String name);

    /** What an enum's {@code values} returns, or null if it has no such method. */
    public static native Object[] enumValues(Class<?> type);

    /** Whether the class itself is declared as {@code Comparable} to itself. */
    public static native boolean isSelfComparable(Class<?> type);

    static native byte[] moduleFile(String module, String path);

    static native byte[] homeFile(String path);

    /** Says that the JDK's classes of this module, or those of the class path for null, belong to this one. */
    public static native void bindModule(String name, Module module);

    static native void bindLoaders(ClassLoader platform, ClassLoader application);
}
