package jdk.internal.misc;

import cezve.runtime.Memory;

/** Loads and stores for the interpreter and for reflection. Compiled code has an operation for each. */
final class Unsafe_Access {
    public boolean getBoolean(Object base, long offset) {
        return Memory.get(base, offset, 1) != 0;
    }

    public boolean getBooleanVolatile(Object base, long offset) {
        return Memory.get(base, offset, 1) != 0;
    }

    public void putBoolean(Object base, long offset, boolean value) {
        Memory.put(base, offset, 1, value ? 1 : 0);
    }

    public void putBooleanVolatile(Object base, long offset, boolean value) {
        Memory.put(base, offset, 1, value ? 1 : 0);
        Memory.fence();
    }

    public byte getByte(Object base, long offset) {
        return (byte) Memory.get(base, offset, 1);
    }

    public byte getByteVolatile(Object base, long offset) {
        return (byte) Memory.get(base, offset, 1);
    }

    public void putByte(Object base, long offset, byte value) {
        Memory.put(base, offset, 1, value);
    }

    public void putByteVolatile(Object base, long offset, byte value) {
        Memory.put(base, offset, 1, value);
        Memory.fence();
    }

    public short getShort(Object base, long offset) {
        return (short) Memory.get(base, offset, 2);
    }

    public short getShortVolatile(Object base, long offset) {
        return (short) Memory.get(base, offset, 2);
    }

    public void putShort(Object base, long offset, short value) {
        Memory.put(base, offset, 2, value);
    }

    public void putShortVolatile(Object base, long offset, short value) {
        Memory.put(base, offset, 2, value);
        Memory.fence();
    }

    public char getChar(Object base, long offset) {
        return (char) Memory.get(base, offset, 2);
    }

    public char getCharVolatile(Object base, long offset) {
        return (char) Memory.get(base, offset, 2);
    }

    public void putChar(Object base, long offset, char value) {
        Memory.put(base, offset, 2, value);
    }

    public void putCharVolatile(Object base, long offset, char value) {
        Memory.put(base, offset, 2, value);
        Memory.fence();
    }

    public int getInt(Object base, long offset) {
        return (int) Memory.get(base, offset, 4);
    }

    public int getIntVolatile(Object base, long offset) {
        return (int) Memory.get(base, offset, 4);
    }

    public void putInt(Object base, long offset, int value) {
        Memory.put(base, offset, 4, value);
    }

    public void putIntVolatile(Object base, long offset, int value) {
        Memory.put(base, offset, 4, value);
        Memory.fence();
    }

    public long getLong(Object base, long offset) {
        return Memory.get(base, offset, 8);
    }

    public long getLongVolatile(Object base, long offset) {
        return Memory.get(base, offset, 8);
    }

    public void putLong(Object base, long offset, long value) {
        Memory.put(base, offset, 8, value);
    }

    public void putLongVolatile(Object base, long offset, long value) {
        Memory.put(base, offset, 8, value);
        Memory.fence();
    }

    public float getFloat(Object base, long offset) {
        return Float.intBitsToFloat(getInt(base, offset));
    }

    public float getFloatVolatile(Object base, long offset) {
        return Float.intBitsToFloat(getInt(base, offset));
    }

    public void putFloat(Object base, long offset, float value) {
        putInt(base, offset, Float.floatToRawIntBits(value));
    }

    public void putFloatVolatile(Object base, long offset, float value) {
        putInt(base, offset, Float.floatToRawIntBits(value));
        Memory.fence();
    }

    public double getDouble(Object base, long offset) {
        return Double.longBitsToDouble(getLong(base, offset));
    }

    public double getDoubleVolatile(Object base, long offset) {
        return Double.longBitsToDouble(getLong(base, offset));
    }

    public void putDouble(Object base, long offset, double value) {
        putLong(base, offset, Double.doubleToRawLongBits(value));
    }

    public void putDoubleVolatile(Object base, long offset, double value) {
        putLong(base, offset, Double.doubleToRawLongBits(value));
        Memory.fence();
    }

    public Object getReference(Object base, long offset) {
        return Memory.getReference(base, offset);
    }

    public Object getReferenceVolatile(Object base, long offset) {
        return Memory.getReference(base, offset);
    }

    public void putReference(Object base, long offset, Object value) {
        Memory.putReference(base, offset, value);
    }

    public void putReferenceVolatile(Object base, long offset, Object value) {
        Memory.putReference(base, offset, value);
        Memory.fence();
    }

    public int compareAndExchangeInt(Object base, long offset, int expected, int value) {
        return Memory.exchangeInt(base, offset, expected, value);
    }

    public boolean compareAndSetInt(Object base, long offset, int expected, int value) {
        return Memory.exchangeInt(base, offset, expected, value) == expected;
    }

    public long compareAndExchangeLong(Object base, long offset, long expected, long value) {
        return Memory.exchangeLong(base, offset, expected, value);
    }

    public boolean compareAndSetLong(Object base, long offset, long expected, long value) {
        return Memory.exchangeLong(base, offset, expected, value) == expected;
    }

    public Object compareAndExchangeReference(Object base, long offset, Object expected, Object value) {
        return Memory.exchangeReference(base, offset, expected, value);
    }

    public boolean compareAndSetReference(Object base, long offset, Object expected, Object value) {
        return Memory.exchangeReference(base, offset, expected, value) == expected;
    }

    public void fullFence() {
        Memory.fence();
    }
}
