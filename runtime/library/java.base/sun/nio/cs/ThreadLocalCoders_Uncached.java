package sun.nio.cs;

import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/** The caches also take names, which nothing passes, and looking one up would make a program open. */
final class ThreadLocalCoders_Uncached {
    public static CharsetDecoder decoderFor(Object charset) {
        return ((Charset) charset).newDecoder();
    }

    public static CharsetEncoder encoderFor(Object charset) {
        return ((Charset) charset).newEncoder();
    }
}
