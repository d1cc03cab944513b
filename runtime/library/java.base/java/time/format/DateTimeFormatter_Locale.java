package java.time.format;

import cezve.runtime.Added;
import cezve.runtime.Expand;
import cezve.runtime.Fold;
import java.util.Locale;
import java.util.Objects;

final class DateTimeFormatter_Locale {
    /** Null stands for the default locale, until the formatter is used. */
    Locale locale;

    Locale get$locale() {
        Locale known = locale;
        return known != null ? known : (locale = Locale.getDefault(Locale.Category.FORMAT));
    }

    @Expand
    public static DateTimeFormatter ofPattern(String pattern) {
        return ofPattern(pattern, Locale.getDefault(Locale.Category.FORMAT));
    }

    @Expand
    public static DateTimeFormatter ofPattern(String pattern, Locale locale) {
        return compile(pattern).withLocale(Objects.requireNonNull(locale, "locale"));
    }

    /** A constant pattern brings in only the fields that it names, so a numeric one needs no locale data. */
    @Added
    @Fold
    private static DateTimeFormatter compile(String pattern) {
        return new DateTimeFormatterBuilder().appendPattern(pattern).toFormatter(Locale.ROOT);
    }
}
