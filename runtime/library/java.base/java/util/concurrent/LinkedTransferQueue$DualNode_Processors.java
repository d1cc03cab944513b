package java.util.concurrent;

import cezve.runtime.Processors;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import jdk.internal.invoke.MhUtil;

/** The static initialiser leaves out the number of processors, so that it can run at build time. */
final class LinkedTransferQueue$DualNode_Processors {
    static VarHandle ITEM;
    static VarHandle NEXT;

    static void clinit$() {
        ITEM = MhUtil.findVarHandle(MethodHandles.lookup(), "item", Object.class);
        NEXT = MhUtil.findVarHandle(MethodHandles.lookup(), "next", LinkedTransferQueue.DualNode.class);
    }

    static boolean get$isUniprocessor() {
        return Processors.count() == 1;
    }

    private void checkForUniprocessor(boolean previous) {}
}
