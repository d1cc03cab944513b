package java.lang;

/** What JNI needs of {@code ClassLoader}. */
public final class ClassLoader_Jni {
    public static native long findNative(ClassLoader loader, Class<?> declarer, String symbol, String methodName);
}
