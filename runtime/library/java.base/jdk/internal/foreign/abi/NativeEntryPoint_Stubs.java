package jdk.internal.foreign.abi;

import cezve.runtime.Stubs;
import java.lang.invoke.MethodType;
import java.util.List;

public final class NativeEntryPoint_Stubs {
    public long downcallStubAddress;

    private static long makeDowncallStub(
            MethodType type,
            ABIDescriptor abi,
            VMStorage[] arguments,
            VMStorage[] results,
            boolean hasResultBuffer,
            int capturedState,
            boolean mayBlock) {
        return Stubs.newDowncall(
                Stubs.moves(arguments, type.parameterList()), Stubs.moves(results, List.of(type.returnType())));
    }

    /** There is one small stub for each shape of call, and it stays. */
    private static boolean freeDowncallStub0(long stub) {
        return true;
    }
}
