package java.util;

import cezve.runtime.Added;
import cezve.runtime.Uses;
import java.util.regex.Pattern;

/** The original takes a locale's symbols from bundles, which would make a program open. */
final class Scanner_Symbols {
    private Locale locale;
    private int modCount;
    private String groupSeparator, decimalSeparator, nanString, infinityString;
    private String positivePrefix, positiveSuffix, negativePrefix, negativeSuffix;
    private Pattern integerPattern, floatPattern;

    public Scanner useLocale(Locale wanted) {
        if (!wanted.equals(locale)) {
            if (NumberSymbols.needOfBundles(wanted) instanceof Uses.LocaleExtensions) {
                return original$useLocale(wanted);
            }
            NumberSymbols symbols = NumberSymbols.of(wanted);
            groupSeparator = "\\x{" + Integer.toHexString(symbols.separator()) + "}";
            decimalSeparator = "\\x{" + Integer.toHexString(symbols.point()) + "}";
            nanString = Pattern.quote(symbols.text(NumberSymbols.NAN));
            infinityString = Pattern.quote(symbols.text(NumberSymbols.INFINITY));
            positivePrefix = affix(symbols.text(NumberSymbols.POSITIVE_PREFIX));
            positiveSuffix = affix(symbols.text(NumberSymbols.POSITIVE_SUFFIX));
            negativePrefix = affix(symbols.text(NumberSymbols.NEGATIVE_PREFIX));
            negativeSuffix = affix(symbols.text(NumberSymbols.NEGATIVE_SUFFIX));
            integerPattern = floatPattern = null;
            locale = wanted;
            modCount++;
        }
        return (Scanner) (Object) this;
    }

    @Added
    private static String affix(String text) {
        return text.isEmpty() ? text : Pattern.quote(text);
    }

    private native Scanner original$useLocale(Locale wanted);
}
