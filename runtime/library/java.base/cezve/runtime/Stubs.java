package cezve.runtime;

import java.lang.invoke.MethodHandle;
import java.util.List;
import jdk.internal.foreign.abi.VMStorage;

/** The code between method handles and C functions. The arrays come from {@link #moves}. */
public final class Stubs {
    private Stubs() {}

    public static native long newDowncall(int[] arguments, int[] results);

    public static native long newUpcall(MethodHandle handle, long entry, int[] arguments, int[] results);

    public static native void freeUpcall(long stub);

    /** Says where values of these types travel. A value without a type is a whole register. */
    public static int[] moves(VMStorage[] places, List<Class<?>> types) {
        int[] moves = new int[3 * places.length];
        for (int index = 0; index < places.length; index++) {
            moves[3 * index] = index < types.size() ? types.get(index).descriptorString().charAt(0) : 'J';
            moves[3 * index + 1] = places[index] == null ? -1 : places[index].type();
            moves[3 * index + 2] = places[index] == null ? 0 : places[index].indexOrOffset();
        }
        return moves;
    }
}
