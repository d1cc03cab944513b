package jdk.internal.foreign.abi;

final class UpcallLinker$CallRegs_Stubs {
    public native VMStorage[] argRegs();

    public native VMStorage[] retRegs();
}
