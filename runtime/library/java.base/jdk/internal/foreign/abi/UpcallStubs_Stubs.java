package jdk.internal.foreign.abi;

import cezve.runtime.Stubs;

final class UpcallStubs_Stubs {
    private static boolean freeUpcallStub0(long stub) {
        Stubs.freeUpcall(stub);
        return true;
    }
}
