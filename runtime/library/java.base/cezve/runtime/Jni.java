package cezve.runtime;

import java.lang.reflect.Declarations;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import jdk.internal.access.SharedSecrets;
import jdk.internal.foreign.abi.SharedUtils;

/** The Java half of JNI. The runtime calls these methods by name. */
public final class Jni {
    private Jni() {}

    private static long findNative(Class<?> declarer, String methodName, String symbol) {
        return ClassLoader_Jni.findNative(declarer.getClassLoader(), declarer, symbol, methodName);
    }

    private static Class<?> defineClass(String name, byte[] bytes, ClassLoader loader) {
        return SharedSecrets.getJavaLangAccess().defineClass(loader, name, bytes, null, null);
    }

    private static ByteBuffer newDirectBuffer(long address, long capacity) {
        if (capacity < 0 || capacity > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("JNI NewDirectByteBuffer passed capacity "
                    + (capacity < 0 ? "< 0" : "> Integer.MAX_VALUE") + ": (" + capacity + ")");
        }
        return SharedSecrets.getJavaNioAccess().newDirectByteBuffer(address, (int) capacity, null, null);
    }

    private static Field reflectField(Class<?> declarer, int slot) {
        for (Field field : declarer.getDeclaredFields()) {
            if (Declarations.slotOf(field) == slot) {
                return field;
            }
        }
        return null;
    }

    private static Executable reflectMethod(Class<?> declarer, int slot, boolean isConstructor) {
        return isConstructor ? Declarations.constructor(declarer, slot) : Declarations.method(declarer, slot);
    }

    private static void describe(Throwable thrown) {
        System.err.print("Exception in thread \"" + Thread.currentThread().getName() + "\" ");
        thrown.printStackTrace();
    }

    /** An exception has left an upcall stub, and C code cannot take it. */
    private static void giveUp(Throwable thrown) {
        SharedUtils.handleUncaughtException(thrown);
    }

    /** A host program has started Java on this thread. */
    private static void start() {
        Threads.attach();
        Assertions.readOptions();
        if (Options.property(0) != null) {
            System_Process.applyOptions();
        }
    }

    /** The constructor takes the current thread for the parent, so the new one must be that already. */
    private static void attach(String name, ThreadGroup group, boolean isDaemon) {
        Thread thread = (Thread) Instances.allocate(Thread.class);
        Scheduler.setCurrent(thread);
        Thread_Life.of(thread)
                .init$(group != null ? group : Threads.mainGroup, name != null ? name : Thread_Jni.genThreadName());
        thread.setDaemon(isDaemon);
        Threads.attach();
    }

    private static void detach(Throwable pending) {
        if (pending != null) {
            Threads.report(pending);
        }
        Threads.detach();
    }

    private static void destroy(Throwable pending) {
        detach(pending);
        Launcher.finish();
    }
}
