package cezve.runtime;

import jdk.internal.access.SharedSecrets;
import jdk.internal.loader.ClassLoaders;

/** Brings the JDK to where it stands when a JVM calls {@code main}. The compiler runs this, never an executable. */
final class Boot {
    private Boot() {}

    /** The JDK's first initialisers are cyclic, so their order matters. */
    static void initialiseCore() {
        initialise(String.class, System.class, Class.class, ThreadGroup.class);
        Threads.bootMainThread();
        initialise(Module.class, jdk.internal.misc.Unsafe.class, java.lang.reflect.Method.class, java.lang.ref.Reference.class);
        System_Boot.initPhase1();
    }

    /** Passes one of the module options on to the module system. */
    static void setProperty(String key, String value) {
        System.getProperties().setProperty(key, value);
    }

    static void enablePreview() {
        jdk.internal.misc.PreviewFeatures_Boot.enable();
    }

    static void initialiseModules() throws ClassNotFoundException {
        System_Boot.bootModules();
        Linking.bindLoaders(ClassLoaders.platformClassLoader(), ClassLoaders.appClassLoader());
        Linking.bindModule(null, ClassLoaders.appClassLoader().getUnnamedModule());
        System_Boot.initPhase3();

        // Its cycle of initialisers fails unless it is entered here.
        initialise(java.lang.constant.ConstantDescs.class);

        // These read the whole table of properties, which only the boot may do at build time.
        initialise(Class.forName("java.lang.invoke.MethodHandleStatics"));
        SharedSecrets.getJavaLangReflectAccess();
        SharedSecrets.getJavaLangInvokeAccess();
        SharedSecrets.getJavaUtilCollectionAccess();
        SharedSecrets.getJavaNioAccess();
        SharedSecrets.getJavaIOFileDescriptorAccess();
    }

    /** The text that the compiler shows for an exception. */
    static String describe(Throwable exception) {
        StringBuilder text = new StringBuilder();
        for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
            text.append(cause == exception ? "" : "\ncaused by ").append(cause);
            for (StackTraceElement frame : cause.getStackTrace()) {
                text.append("\n    at ").append(frame);
            }
        }
        return text.toString();
    }

    private static void initialise(Class<?>... types) {
        for (Class<?> type : types) {
            Linking.initialise(type);
        }
    }
}
