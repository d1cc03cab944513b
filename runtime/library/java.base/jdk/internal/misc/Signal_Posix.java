package jdk.internal.misc;

import cezve.runtime.Signals;

public final class Signal_Posix {
    /** In the order of their numbers, from one. */
    private static final String NAMES = " HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT"
            + " CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS ";

    public static native void dispatch(int number);

    /** A program that replaces one of the JDK's handlers gets that one back. */
    public static Signal.Handler handle(Signal signal, Signal.Handler handler) {
        Terminator_Lazy.install();
        return original$handle(signal, handler);
    }

    private static native Signal.Handler original$handle(Signal signal, Signal.Handler handler);

    private static int findSignal0(String name) {
        String usual = name.equals("IOT") ? "ABRT" : name.equals("CLD") ? "CHLD" : name.equals("POLL") ? "IO" : name;
        int place = usual.contains(" ") ? -1 : NAMES.indexOf(" " + usual + " ");
        int number = 0;
        for (int index = 0; index <= place; index++) {
            number += NAMES.charAt(index) == ' ' ? 1 : 0;
        }
        return place < 0 ? -1 : number;
    }

    private static long handle0(int signal, long handler) {
        return Signals.handle(signal, handler);
    }

    private static void raise0(int signal) {
        Signals.raise(signal);
    }
}
