package cezve.runtime;

import jdk.internal.misc.Signal_Posix;
import sun.nio.cs.UTF_8;

/** The signals that Java code handles, and the thread dump. */
public final class Signals {
    private Signals() {}

    /** Takes and gives handlers as the JDK's {@code Signal.handle0} does. */
    public static native long handle(int signal, long handler);

    public static native void raise(int signal);

    private static native int next();

    private static native void print(byte[] text);

    private static Thread dispatcher() {
        return new Service("Signal Dispatcher") {
            @Override
            public void run() {
                while (true) {
                    try {
                        Signal_Posix.dispatch(next());
                    } catch (OutOfMemoryError error) {
                        System.err.println("A signal has been lost, because its handler could not be started.");
                    }
                }
            }
        };
    }

    private static Thread dumper() {
        return new Service("Thread Dump") {
            @Override
            public void run() {
                StringBuilder text = new StringBuilder("Full thread dump:\n\n");
                for (Thread thread : Threads.all()) {
                    if (thread != this) {
                        describe(thread, text);
                    }
                }
                // The lock of `System.out` may be what the program is stuck on.
                print(text.toString().getBytes(UTF_8.INSTANCE));
            }
        };
    }

    private static void describe(Thread thread, StringBuilder text) {
        text.append('"').append(thread.getName()).append("\" #").append(thread.threadId());
        text.append(thread.isDaemon() ? " daemon" : "").append("\n   java.lang.Thread.State: ");
        text.append(Thread_Life.of(thread).threadState().name()).append('\n');
        for (StackTraceElement element : Traces.of(thread, Thread_Life.of(thread).eetop)) {
            text.append("\tat ").append(element).append('\n');
        }
        text.append('\n');
    }
}
