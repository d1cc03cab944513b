package java.util;

import cezve.runtime.Added;
import cezve.runtime.Encodings;
import cezve.runtime.Uses;
import java.io.IOException;
import java.util.Formatter.Conversion;
import java.util.Formatter.Flags;

final class Formatter$FormatSpecifier_Compiled {
    int flags;
    boolean dt;
    char c;

    @Added
    private Object conversion;

    @Added
    private Object casing;

    @Added
    void noteUses() {
        if (dt) {
            conversion = new Uses.Dates();
        } else if (Conversion.isInteger(c)) {
            conversion = new Uses.Integers();
        } else if (Conversion.isFloat(c)) {
            conversion = new Uses.Fractions();
        }
        casing = Flags.contains(flags, Flags.UPPERCASE) && !(conversion instanceof Uses.Integers) ? new Uses.Capitals() : null;
    }

    private void printDateTime(Formatter formatter, Object argument, Locale locale) throws IOException {
        if (conversion instanceof Uses.Dates) {
            original$printDateTime(formatter, argument, locale);
        }
    }

    private void printInteger(Formatter formatter, Object argument, Locale locale) throws IOException {
        if (conversion instanceof Uses.Integers) {
            original$printInteger(formatter, argument, locale);
        }
    }

    private void printFloat(Formatter formatter, Object argument, Locale locale) throws IOException {
        if (conversion instanceof Uses.Fractions) {
            original$printFloat(formatter, argument, locale);
        }
    }

    private String toUpperCaseWithLocale(String text, Locale locale) {
        if (conversion instanceof Uses.Integers) {
            // Hexadecimal digits have the same capitals everywhere.
            return Encodings.asciiCapitals(text);
        }
        return casing instanceof Uses.Capitals || conversion instanceof Uses.Dates
                ? original$toUpperCaseWithLocale(text, locale)
                : text;
    }

    /** Appends ASCII digits, with at most one point, in the locale's symbols. */
    private StringBuilder localizedMagnitude(
            Formatter formatter, StringBuilder prefix, CharSequence digits, int offset, int flags, int width, Locale locale) {
        StringBuilder out = prefix == null ? new StringBuilder() : prefix;
        NumberSymbols symbols = NumberSymbols.of(locale);
        int start = out.length();
        int point = offset;
        while (point < digits.length() && digits.charAt(point) != '.') {
            point++;
        }
        int group = Flags.contains(flags, Flags.GROUP) ? symbols.group() : 0;
        for (int index = offset; index < digits.length(); index++) {
            if (group > 0 && index > offset && index < point && (point - index) % group == 0) {
                out.append(symbols.separator());
            }
            out.append(index == point ? symbols.point() : (char) (symbols.zero() + digits.charAt(index) - '0'));
        }
        if (Flags.contains(flags, Flags.ZERO_PAD) && out.length() < width) {
            out.insert(start, String.valueOf(symbols.zero()).repeat(width - out.length()));
        }
        return out;
    }

    private native void original$printDateTime(Formatter formatter, Object argument, Locale locale) throws IOException;

    private native void original$printInteger(Formatter formatter, Object argument, Locale locale) throws IOException;

    private native void original$printFloat(Formatter formatter, Object argument, Locale locale) throws IOException;

    private native String original$toUpperCaseWithLocale(String text, Locale locale);
}
