package jdk.internal.misc;

import cezve.runtime.Expand;
import cezve.runtime.Machine;
import cezve.runtime.Memory;

/** Native memory, ranges of memory, and the layout of arrays. */
final class Unsafe_Memory {
    private long allocateMemory0(long bytes) {
        return Memory.reallocate(0, bytes);
    }

    private long reallocateMemory0(long address, long bytes) {
        return Memory.reallocate(address, bytes);
    }

    private void freeMemory0(long address) {
        Memory.free(address);
    }

    private void setMemory0(Object base, long offset, long bytes, byte value) {
        Memory.fill(bytes, base, offset, value);
    }

    private void copyMemory0(Object from, long fromOffset, Object to, long toOffset, long bytes) {
        Memory.copy(bytes, from, fromOffset, to, toOffset);
    }

    private void copySwapMemory0(Object from, long fromOffset, Object to, long toOffset, long bytes, long elementSize) {
        Memory.copy(bytes, from, fromOffset, to, toOffset);
        Memory.swap(bytes, to, toOffset, (int) elementSize);
    }

    /** Concatenation makes its bytes here. */
    @Expand
    public Object allocateUninitializedArray(Class<?> type, int length) {
        return type == byte.class && length >= 0 ? new byte[length] : original$allocateUninitializedArray(type, length);
    }

    private native Object original$allocateUninitializedArray(Class<?> type, int length);

    private int arrayBaseOffset0(Class<?> type) {
        arrayIndexScale0(type);
        return Memory.ELEMENTS;
    }

    private int arrayIndexScale0(Class<?> type) {
        if (!type.isArray()) {
            throw new IllegalArgumentException("not an array class");
        }
        if (type == byte[].class || type == boolean[].class) {
            return 1;
        }
        if (type == char[].class || type == short[].class) {
            return 2;
        }
        if (type == int[].class || type == float[].class) {
            return 4;
        }
        return type == long[].class || type == double[].class ? 8 : Memory.REFERENCE_SIZE;
    }

    private int getLoadAverage0(double[] averages, int count) {
        for (int i = 0; i < count; i++) {
            averages[i] = Machine.loadAverage(i);
        }
        return count;
    }

    public void throwException(Throwable exception) throws Throwable {
        throw exception;
    }
}
