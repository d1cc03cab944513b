package cezve.runtime;

import java.nio.charset.Charset;
import java.nio.charset.Charset_Lookup;
import sun.nio.cs.ISO_8859_1;
import sun.nio.cs.US_ASCII;
import sun.nio.cs.UTF_8;

/** The charsets that a process is started with. Finding them does not make a program open. */
public final class Encodings {
    private static Charset host;

    private Encodings() {}

    /** The encoding of file names, arguments and the environment. */
    public static Charset ofHost() {
        World.requireRunTime();
        Charset charset = host;
        return charset != null ? charset : (host = named(HostLocale.encoding()));
    }

    /** The charset that one of the encoding properties named at launch. */
    public static Charset ofProperty(String key) {
        return named(Launch.encoding(key));
    }

    private static Charset named(String name) {
        Charset charset = among(name, UTF_8.INSTANCE, US_ASCII.INSTANCE, ISO_8859_1.INSTANCE);
        if (charset != null) {
            return charset;
        }
        return World.isOpen() ? Charset.forName(name, UTF_8.INSTANCE) : UTF_8.INSTANCE;
    }

    /** The charset that has a name or alias, or null. */
    public static Charset among(String name, Charset... charsets) {
        String wanted = asciiCapitals(name);
        for (Charset charset : charsets) {
            if (asciiCapitals(charset.name()).equals(wanted)) {
                return charset;
            }
            for (String alias : ((Charset_Lookup) (Object) charset).aliases) {
                if (asciiCapitals(alias).equals(wanted)) {
                    return charset;
                }
            }
        }
        return null;
    }

    /** Unlike {@code toUpperCase}, this needs none of Unicode's tables. */
    public static String asciiCapitals(String text) {
        char[] characters = text.toCharArray();
        for (int index = 0; index < characters.length; index++) {
            if (characters[index] >= 'a' && characters[index] <= 'z') {
                characters[index] -= 'a' - 'A';
            }
        }
        return new String(characters);
    }

    /** The bytes of two strings, one after the other, or null unless both are ASCII. */
    @SuppressWarnings("deprecation")
    public static byte[] ascii(String first, String second) {
        if (!((String_Ascii) (Object) first).isAscii() || !((String_Ascii) (Object) second).isAscii()) {
            return null;
        }
        byte[] bytes = new byte[first.length() + second.length()];
        first.getBytes(0, first.length(), bytes, 0);
        second.getBytes(0, second.length(), bytes, first.length());
        return bytes;
    }

    @SuppressWarnings("deprecation")
    public static String latin1(byte[] bytes) {
        return new String(bytes, 0, 0, bytes.length);
    }
}
