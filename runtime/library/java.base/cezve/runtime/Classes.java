package cezve.runtime;

/** What a type descriptor says about a class, which needs no class linker. */
public final class Classes {
    private Classes() {}

    public static native String name(Class<?> type);

    public static native Class<?> superclass(Class<?> type);

    public static native boolean isSubtype(Class<?> type, Class<?> of);

    public static native boolean isHidden(Class<?> type);

    public static native boolean isInitialised(Class<?> type);

    /** The class whose code called the caller-sensitive method that calls {@code Reflection.getCallerClass}. */
    public static native Class<?> caller();
}
