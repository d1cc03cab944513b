package sample;

import java.io.IOException;
import java.util.Arrays;

/** The system's zlib, through C that is injected into native/native_sample_Zlib.c. */
public class Zlib {
    /** Compresses into {@code target}, and returns how much of it is used. */
    static native int compress(byte[] source, byte[] target) throws IOException;

    static native byte[] uncompress(byte[] source, int length) throws IOException;

    static native int bound(int length);

    public static void main(String[] arguments) throws IOException {
        byte[] text = "All work and no play. ".repeat(1000).getBytes();
        byte[] buffer = new byte[bound(text.length)];
        byte[] packed = Arrays.copyOf(buffer, compress(text, buffer));
        System.out.println(text.length + " bytes became " + packed.length);
        System.out.println("round trip: " + Arrays.equals(text, uncompress(packed, text.length)));
        try {
            uncompress(text, text.length);
        } catch (IOException e) {
            System.out.println("not compressed: " + e.getMessage());
        }
    }
}
