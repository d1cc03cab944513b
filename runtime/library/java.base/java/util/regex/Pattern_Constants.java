package java.util.regex;

import cezve.runtime.Expand;
import cezve.runtime.Fold;
import cezve.runtime.World;

/** A constant expression is compiled at build time, so that the executable needs only its nodes. */
final class Pattern_Constants {
    @Fold
    public static native Pattern compile(String regex);

    @Fold
    public static native Pattern compile(String regex, int flags);

    @Expand
    public static native boolean matches(String regex, CharSequence input);

    /** The original first compiles a pattern that has been deserialised, and only an open program can have one. */
    public Matcher matcher(CharSequence input) {
        return World.isOpen() ? original$matcher(input) : new Matcher((Pattern) (Object) this, input);
    }

    private native Matcher original$matcher(CharSequence input);
}
