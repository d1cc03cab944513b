package cezve.runtime;

/** The C library's locale, whose names have the form {@code language_COUNTRY.encoding@modifier}, in Java's terms. */
final class HostLocale {
    static final int LC_CTYPE = 0;
    static final int LC_MESSAGES = 5;
    private static final int CODESET = 14;

    private HostLocale() {}

    static String encoding() {
        String name = info(CODESET);
        return name.equals("EUC-JP") ? "EUC-JP-LINUX" : name;
    }

    /** The value of a property such as {@code user.country}, or null if the locale's name has no such part. */
    static String part(int category, String key) {
        return switch (key) {
            case "user.language" -> {
                String language = before(place(category), '_');
                yield language.equals("C") ? "en" : language;
            }
            case "user.country" -> after(place(category), '_');
            case "user.script" -> switch (modifier(category)) {
                case "arabic" -> "Arab";
                case "cyrillic" -> "Cyrl";
                case "devanagari" -> "Deva";
                case "iqtelif", "latin" -> "Latn";
                default -> null;
            };
            case "user.variant" -> switch (modifier(category)) {
                case "nynorsk" -> "NY";
                case "valencia" -> "valencia";
                default -> null;
            };
            default -> null;
        };
    }

    private static String place(int category) {
        String name = name(category);
        return name.equals("C") || name.equals("POSIX") ? "en_US" : before(before(name, '@'), '.');
    }

    private static String modifier(int category) {
        return after(name(category), '@') instanceof String modifier ? modifier : "";
    }

    /** The last item of each category is the locale's name. */
    private static String name(int category) {
        return info(category << 16 | 0xffff);
    }

    private static String info(int item) {
        return Encodings.latin1(CStrings.bytesAt(Libc.localeInfo(item)));
    }

    private static String before(String text, char separator) {
        int index = text.indexOf(separator);
        return index < 0 ? text : text.substring(0, index);
    }

    private static String after(String text, char separator) {
        int index = text.indexOf(separator);
        return index < 0 ? null : text.substring(index + 1);
    }
}
