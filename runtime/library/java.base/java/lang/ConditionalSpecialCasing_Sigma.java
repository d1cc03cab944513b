package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Resources;
import java.text.BreakIterator;
import java.util.Locale;
import sun.text.RuleBasedBreakIterator;

/** The original asks the locale providers for word boundaries, which around Greek letters are the same everywhere. */
final class ConditionalSpecialCasing_Sigma {
    private static native boolean isCased(int character);

    /** Whether a sigma is the last cased letter of its word, but not the only one. */
    private static boolean isFinalCased(String text, int index, Locale locale) {
        byte[] rules = Resources.ofModule("java.base", "sun/text/resources/WordBreakIteratorData");
        BreakIterator words = new RuleBasedBreakIterator("WordBreakIteratorData", rules);
        words.setText(text);
        int start = index;
        while (!words.isBoundary(start)) {
            start -= Character.charCount(text.codePointBefore(start));
        }
        int end = index + 1;
        while (end < text.length() && !words.isBoundary(end)) {
            end += Character.charCount(text.codePointAt(end));
        }
        return hasCased(text, start, index) && !hasCased(text, index + 1, end);
    }

    @Added
    private static boolean hasCased(String text, int start, int end) {
        for (int index = start; index < end; index += Character.charCount(text.codePointAt(index))) {
            if (isCased(text.codePointAt(index))) {
                return true;
            }
        }
        return false;
    }
}
