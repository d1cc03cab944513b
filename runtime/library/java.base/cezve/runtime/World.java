package cezve.runtime;

/** When, and in what kind of executable, code is running. */
public final class World {
    private World() {}

    /**
     * Whether the class linker is present: at build time, and in an open executable. What this guards stays out of a
     * closed executable, and does not make one open.
     */
    public static native boolean isOpen();

    /** Whether the compiler is running this code. Compiled code sees a constant false. */
    public static native boolean isBuilding();

    /** Whether the compiler is booting the JDK, which cannot be put off. Compiled code sees a constant false. */
    public static native boolean isBooting();

    /** Leaves the static initialiser in progress to run time. Compiled code does nothing. */
    public static native void requireRunTime();

    /** Like {@link #requireRunTime}, unless the initialiser is one of the JDK's. Call it only while building. */
    public static native void requireJdkInitialiser();
}
