package cezve.runtime;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** Strings as the operating system keeps them. ASCII, the usual case, does not need the locale's encoding. */
public final class CStrings {
    private CStrings() {}

    /** The bytes of a string and a terminating zero. */
    public static byte[] of(String text) {
        byte[] ascii = Encodings.ascii(text, "\0");
        return ascii != null ? ascii : terminated(text.getBytes(Encodings.ofHost()));
    }

    public static byte[] terminated(byte[] bytes) {
        return Arrays.copyOf(bytes, bytes.length + 1);
    }

    public static String decode(byte[] bytes) {
        String text = Encodings.latin1(bytes);
        return ((String_Ascii) (Object) text).isAscii() ? text : new String(bytes, Encodings.ofHost());
    }

    /** The bytes before the zero that ends a C string. */
    public static byte[] bytesAt(long address) {
        return bytesAt(address, (int) Libc.strlen(address));
    }

    public static byte[] bytesAt(long address, int length) {
        byte[] bytes = new byte[length];
        Unsafe.getUnsafe().copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes.length);
        return bytes;
    }

    /** A null pointer gives null. */
    public static String stringAt(long address) {
        return address == 0 ? null : decode(bytesAt(address));
    }

    /** An environment variable, or null. */
    public static String variable(String name) {
        return stringAt(Libc.getenv(Posix.string(name)));
    }
}
