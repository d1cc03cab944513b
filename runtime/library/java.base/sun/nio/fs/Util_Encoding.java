package sun.nio.fs;

import cezve.runtime.CStrings;
import cezve.runtime.Encodings;
import java.nio.charset.Charset;

/** ASCII names, the usual case, do not depend on the locale, so they work at build time too. */
final class Util_Encoding {
    static void clinit$() {}

    static Charset get$jnuEncoding() {
        return Encodings.ofHost();
    }

    static byte[] toBytes(String text) {
        return Encodings.ascii(text, "") instanceof byte[] ascii ? ascii : text.getBytes(Encodings.ofHost());
    }

    static String toString(byte[] bytes) {
        return CStrings.decode(bytes);
    }
}
