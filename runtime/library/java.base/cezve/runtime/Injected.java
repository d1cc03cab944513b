package cezve.runtime;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;

/** The Java half of what xmlvm.h offers to injected C. Each method is called under its mangled name. */
final class Injected {
    static volatile boolean hasFinalizers;

    private Injected() {}

    /** The collector takes any element of an array of these for a pointer only if it looks like one. */
    static final class Word {}

    static Object scannedMemory(long size) {
        return new Word[words(size)];
    }

    static Object plainMemory(long size) {
        return new long[words(size)];
    }

    /** With room to align the start as malloc does, and for a pointer to the end. */
    private static int words(long size) {
        if (size < 0 || size / 8 > Integer.MAX_VALUE - 16) {
            throw new OutOfMemoryError("injected C asked for too much memory");
        }
        return (int) (size / 8) + 2;
    }

    static String string(long address) {
        return address == 0 ? null : Encodings.latin1(CStrings.bytesAt(address));
    }

    static String internedString(long address) {
        return address == 0 ? null : string(address).intern();
    }

    /** The low byte of each character, and a zero. */
    static byte[] bytes(String string) {
        String text = string == null ? "null" : string;
        byte[] bytes = new byte[text.length() + 1];
        for (int i = 0; i < text.length(); i++) {
            bytes[i] = (byte) text.charAt(i);
        }
        return bytes;
    }

    static boolean equals(String string, long address) {
        return string != null && string.equals(string(address));
    }

    static Class<?> primitive(char letter) {
        return switch (letter) {
            case 'Z' -> boolean.class;
            case 'B' -> byte.class;
            case 'C' -> char.class;
            case 'S' -> short.class;
            case 'I' -> int.class;
            case 'J' -> long.class;
            case 'F' -> float.class;
            default -> double.class;
        };
    }

    static Class<?> arrayClass(Class<?> element) {
        return newArray(element, 0).getClass();
    }

    static Object newArray(Class<?> element, int length) {
        return Array.newInstance(element, length);
    }

    static Object newArrays(Class<?> element, int[] lengths) {
        return Array.newInstance(element, lengths);
    }

    static boolean isInstance(Object object, Class<?> type) {
        return type.isInstance(object);
    }

    static void finalizeWith(Object object, long function) {
        hasFinalizers = true;
        addFinalizer(java.util.Objects.requireNonNull(object), function);
    }

    private static native void addFinalizer(Object object, long function);

    static native void runFinalizer(Object object);

    static void raise(Throwable exception) throws Throwable {
        throw exception;
    }

    static void unimplemented(long signature) {
        throw new UnsatisfiedLinkError(CStrings.stringAt(signature));
    }

    static ArrayList<Object> newList() {
        return new ArrayList<>();
    }

    static HashMap<Object, Object> newMap() {
        return new HashMap<>();
    }
}
