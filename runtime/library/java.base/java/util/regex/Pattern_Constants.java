package java.util.regex;

import cezve.runtime.Expand;
import cezve.runtime.Fold;

/** A constant expression is compiled at build time, so that the executable needs only its nodes. */
final class Pattern_Constants {
    @Fold
    public static native Pattern compile(String regex);

    @Fold
    public static native Pattern compile(String regex, int flags);

    @Expand
    public static native boolean matches(String regex, CharSequence input);
}
