package cezve.runtime;

/** What the runtime does with any object or array. */
public final class Instances {
    private Instances() {}

    public static native Class<?> classOf(Object object);

    public static native int identityHash(Object object);

    /** Null if the object is not cloneable. */
    public static native Object copy(Object object);

    public static native String intern(String text);

    public static native Object newArray(Class<?> component, int length);

    /** The length of an array, or -1 for any other object. */
    public static native int length(Object object);

    /** Initialises a class that can have instances, and makes one without running a constructor. */
    public static native Object allocate(Class<?> type);

    /** Copies as much as {@code System.arraycopy} would, and says whether that is all. */
    public static native boolean copyElements(Object from, int start, Object to, int place, int count);

    /** Checks nothing. */
    public static native void copyBytes(byte[] from, int start, byte[] to, int place, int count);
}
