package java.lang;

/** What JNI needs of {@code Thread}. */
public final class Thread_Jni {
    public static native String genThreadName();
}
