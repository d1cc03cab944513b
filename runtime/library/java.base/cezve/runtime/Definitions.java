package cezve.runtime;

/** The natives for classes that are defined from bytes. */
public final class Definitions {
    private Definitions() {}

    /** The name may be null. {@code nestmate} is the class whose nest a hidden class joins, or null. */
    public static native Class<?> define(ClassLoader loader, String name, byte[] bytes, Module module, boolean isHidden, Class<?> nestmate);

    public static native Class<?> findLoaded(ClassLoader loader, String name);
}
