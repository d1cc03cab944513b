package java.util;

import cezve.runtime.Uses;
import cezve.runtime.World;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import sun.util.locale.LocaleExtensions_Origin;

/**
 * What {@link Formatter} and {@link Scanner} need to write and read numbers in a locale.
 *
 * <p>The JDK finds these in bundles that it loads by name. {@code NumberSymbolsTable}, which is generated from those
 * bundles, has them for every locale in a few kilobytes.
 */
final class NumberSymbols {
    static final int NAN = 0, INFINITY = 1, POSITIVE_PREFIX = 2, POSITIVE_SUFFIX = 3, NEGATIVE_PREFIX = 4, NEGATIVE_SUFFIX = 5;

    private static final NumberSymbols NEUTRAL = new NumberSymbols(null, "0.,-3NaN|\u221e|||-||", 0);
    private static NumberSymbols latest = NEUTRAL;

    private final Locale locale;

    /** From {@link #start} on, five characters and then the texts, each with a bar after it. */
    private final String table;

    private final int start;

    private NumberSymbols(Locale locale, String table, int start) {
        this.locale = locale;
        this.table = table;
        this.start = start;
    }

    static NumberSymbols of(Locale locale) {
        if (locale == null || locale == Locale.ROOT) {
            return NEUTRAL;
        }
        if (World.isBuilding()) {
            return find(locale);
        }
        NumberSymbols known = latest;
        return known.locale == locale ? known : (latest = find(locale));
    }

    /** A {@link Uses.LocaleExtensions} if the table may lack the answer, because of extensions or other providers. */
    static Object needOfBundles(Locale locale) {
        if (World.isOpen() && !World.isBuilding() && System.getProperty("java.locale.providers") != null) {
            return new Uses.LocaleExtensions();
        }
        LocaleExtensions_Origin extensions = (LocaleExtensions_Origin) (Object) locale.getLocaleExtensions();
        return extensions == null ? null : extensions.origin;
    }

    char zero() {
        return table.charAt(start);
    }

    char point() {
        return table.charAt(start + 1);
    }

    char separator() {
        return table.charAt(start + 2);
    }

    char minus() {
        return table.charAt(start + 3);
    }

    /** The digits in a group, or zero for no grouping. */
    int group() {
        return table.charAt(start + 4) - '0';
    }

    /** Only the table has these. */
    String text(int which) {
        int from = start + 5;
        for (int skipped = 0; skipped < which; skipped++) {
            from = table.indexOf('|', from) + 1;
        }
        return table.substring(from, table.indexOf('|', from));
    }

    private static NumberSymbols find(Locale locale) {
        if (needOfBundles(locale) instanceof Uses.LocaleExtensions) {
            return fromBundles(locale);
        }
        String language = locale.getLanguage();
        String place = language + "_" + locale.getScript() + "_" + locale.getCountry();
        String[] keys = {
            place + "_" + locale.getVariant(), place, language + "_" + locale.getScript() + "_",
            language + "__" + locale.getCountry(), language + "__"
        };
        for (String key : keys) {
            int entry = NumberSymbolsTable.ROWS.indexOf(";" + key + "=");
            if (entry >= 0) {
                int start = NumberSymbolsTable.ROWS.charAt(entry + key.length() + 2) - 0x100;
                return new NumberSymbols(locale, NumberSymbolsTable.SYMBOLS, start);
            }
        }
        return new NumberSymbols(locale, NEUTRAL.table, 0);
    }

    private static NumberSymbols fromBundles(Locale locale) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        int group = NumberFormat.getNumberInstance(locale) instanceof DecimalFormat format
                ? format.isGroupingUsed() ? format.getGroupingSize() : 0
                : NEUTRAL.group();
        return new NumberSymbols(locale, "" + symbols.getZeroDigit() + symbols.getDecimalSeparator()
                + symbols.getGroupingSeparator() + symbols.getMinusSign() + (char) ('0' + group), 0);
    }
}
