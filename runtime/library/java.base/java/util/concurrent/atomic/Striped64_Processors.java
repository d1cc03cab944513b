package java.util.concurrent.atomic;

import cezve.runtime.Processors;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import jdk.internal.access.JavaUtilConcurrentTLRAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.invoke.MhUtil;

/** The static initialiser leaves out the number of processors, so that it can run at build time. */
final class Striped64_Processors {
    private static JavaUtilConcurrentTLRAccess TLR;
    private static VarHandle BASE;
    private static VarHandle CELLSBUSY;

    static void clinit$() {
        TLR = SharedSecrets.getJavaUtilConcurrentTLRAccess();
        BASE = MhUtil.findVarHandle(MethodHandles.lookup(), "base", long.class);
        CELLSBUSY = MhUtil.findVarHandle(MethodHandles.lookup(), "cellsBusy", int.class);
    }

    static int get$NCPU() {
        return Processors.count();
    }
}
