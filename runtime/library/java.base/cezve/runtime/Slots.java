package cezve.runtime;

import jdk.internal.misc.Unsafe;

/** Primitive fields and elements whose type is known only at run time, in the form that {@link Boxes} has. */
public final class Slots {
    private Slots() {}

    public static int sizeOf(char letter) {
        return switch (letter) {
            case 'Z', 'B' -> 1;
            case 'C', 'S' -> 2;
            case 'I', 'F' -> 4;
            default -> 8;
        };
    }

    public static long read(Object base, long offset, char letter) {
        Unsafe unsafe = Unsafe.getUnsafe();
        return switch (sizeOf(letter)) {
            case 1 -> unsafe.getByte(base, offset);
            case 2 -> letter == 'C' ? (long) unsafe.getChar(base, offset) : unsafe.getShort(base, offset);
            case 4 -> unsafe.getInt(base, offset);
            default -> unsafe.getLong(base, offset);
        };
    }

    public static void write(Object base, long offset, char letter, long bits) {
        Unsafe unsafe = Unsafe.getUnsafe();
        switch (sizeOf(letter)) {
            case 1 -> unsafe.putByte(base, offset, (byte) bits);
            case 2 -> unsafe.putShort(base, offset, (short) bits);
            case 4 -> unsafe.putInt(base, offset, (int) bits);
            default -> unsafe.putLong(base, offset, bits);
        }
    }
}
