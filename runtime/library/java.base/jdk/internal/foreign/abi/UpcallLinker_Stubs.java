package jdk.internal.foreign.abi;

import cezve.runtime.Stubs;
import java.lang.invoke.Handles;
import java.lang.invoke.MethodHandle;
import java.util.List;

final class UpcallLinker_Stubs {
    static long makeUpcallStub(
            MethodHandle handle,
            ABIDescriptor abi,
            UpcallLinker$CallRegs_Stubs places,
            boolean hasResultBuffer,
            long resultBufferSize) {
        int[] arguments = Stubs.moves(places.argRegs(), handle.type().parameterList());
        return Stubs.newUpcall(handle, Handles.invokeBasic(handle), arguments, Stubs.moves(places.retRegs(), List.of()));
    }
}
