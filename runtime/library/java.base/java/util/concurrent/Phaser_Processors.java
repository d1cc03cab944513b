package java.util.concurrent;

import cezve.runtime.Processors;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import jdk.internal.invoke.MhUtil;

/** The static initialiser leaves out the number of processors, so that it can run at build time. */
final class Phaser_Processors {
    private static VarHandle STATE;

    static void clinit$() {
        STATE = MhUtil.findVarHandle(MethodHandles.lookup(), "state", long.class);
    }

    static int get$NCPU() {
        return Processors.count();
    }

    static int get$SPINS_PER_ARRIVAL() {
        return Processors.count() == 1 ? 1 : 256;
    }
}
