package cezve.runtime;

import java.lang.ref.Reference;
import java.lang.ref.Reference_Referent;
import jdk.internal.access.SharedSecrets;

/** The two threads that deal with what the collector finds dead. The runtime starts each when it first has work. */
public final class References {
    private static volatile boolean isHandling, isFinalizing;

    private References() {}

    /** Does nothing. A program that cannot reach it cannot tell whether references are handled. */
    public static native void expect();

    private static native Reference<?> nextCleared();

    private static native Object nextUnfinalized();

    /** Waits until the collector has found more. */
    private static native void rest(boolean isFinalizer);

    private static native int clearedCount();

    public static native int unfinalizedCount();

    private static Thread handler() {
        return new Service("Reference Handler") {
            @Override
            public void run() {
                while (true) {
                    isHandling = true;
                    while (handleOne()) {}
                    isHandling = false;
                    rest(false);
                }
            }
        };
    }

    private static boolean handleOne() {
        Reference<?> reference = nextCleared();
        if (reference == null) {
            return false;
        }
        try {
            Reference_Referent.of(reference).deliver();
        } catch (OutOfMemoryError | StackOverflowError ignored) {
            // A cleaner's thread could not be started, and its next reference will try again.
        }
        return true;
    }

    /** Says whether there was anything to wait for. */
    public static boolean awaitHandler() throws InterruptedException {
        boolean isBusy = clearedCount() > 0 || isHandling;
        if (isBusy) {
            Thread.sleep(1);
        }
        return isBusy;
    }

    private static Thread finalizer() {
        return new Service("Finalizer") {
            @Override
            public void run() {
                while (true) {
                    isFinalizing = true;
                    while (finalizeOne()) {}
                    isFinalizing = false;
                    rest(true);
                }
            }
        };
    }

    private static boolean finalizeOne() {
        Object object = nextUnfinalized();
        if (object == null) {
            return false;
        }
        try {
            if (Injected.hasFinalizers) {
                Injected.runFinalizer(object);
            }
            SharedSecrets.getJavaLangAccess().invokeFinalize(object);
        } catch (Throwable ignored) {
            // As the language specification asks.
        }
        return true;
    }

    /** Gives up after a second in which nothing is finalized, since a finalizer may be waiting for the caller. */
    public static void awaitFinalizer() {
        for (int idle = 0, left; idle < 1000 && ((left = unfinalizedCount()) > 0 || isFinalizing); ) {
            Scheduler.park(1_000_000);
            idle = unfinalizedCount() < left ? 0 : idle + 1;
        }
    }
}
