package java.lang;

/** What JNI needs of {@code ClassLoader}. */
public final class ClassLoader_Jni {
    public native Class<?> findLoadedClass(String name);

    public static native long findNative(ClassLoader loader, Class<?> declarer, String symbol, String methodName);
}
