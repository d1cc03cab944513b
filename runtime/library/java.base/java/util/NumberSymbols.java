package java.util;

import cezve.runtime.Uses;
import cezve.runtime.World;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import sun.util.locale.LocaleExtensions_Origin;

/**
 * What {@link Formatter} needs to write numbers in a locale. A group of no digits means no grouping.
 *
 * <p>The JDK finds these in bundles that it loads by name. {@code NumberSymbolsTable}, which is generated from those
 * bundles, has them for every locale in a few kilobytes.
 */
record NumberSymbols(Locale locale, char zero, char point, char separator, char minus, int group) {
    private static final NumberSymbols NEUTRAL = new NumberSymbols(null, '0', '.', ',', '-', 3);
    private static NumberSymbols latest = NEUTRAL;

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

    private static NumberSymbols find(Locale locale) {
        LocaleExtensions_Origin extensions = (LocaleExtensions_Origin) (Object) locale.getLocaleExtensions();
        if (extensions != null && extensions.origin instanceof Uses.LocaleExtensions
                || World.isOpen() && !World.isBuilding() && System.getProperty("java.locale.providers") != null) {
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
                int start = 5 * (NumberSymbolsTable.ROWS.charAt(entry + key.length() + 2) - 'A');
                char[] symbols = NumberSymbolsTable.SYMBOLS.substring(start, start + 5).toCharArray();
                return new NumberSymbols(locale, symbols[0], symbols[1], symbols[2], symbols[3], symbols[4] - '0');
            }
        }
        return new NumberSymbols(locale, NEUTRAL.zero, NEUTRAL.point, NEUTRAL.separator, NEUTRAL.minus, NEUTRAL.group);
    }

    private static NumberSymbols fromBundles(Locale locale) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        int group = NumberFormat.getNumberInstance(locale) instanceof DecimalFormat format
                ? format.isGroupingUsed() ? format.getGroupingSize() : 0
                : NEUTRAL.group;
        return new NumberSymbols(locale, symbols.getZeroDigit(), symbols.getDecimalSeparator(),
                symbols.getGroupingSeparator(), symbols.getMinusSign(), group);
    }
}
