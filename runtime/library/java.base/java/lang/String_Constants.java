package java.lang;

import cezve.runtime.Expand;
import java.nio.charset.Charset;
import java.util.Locale;

/** These take a format, a regular expression or a charset's name, which is resolved at build time if it is constant. */
final class String_Constants {
    @Expand
    public static native String format(String format, Object... arguments);

    @Expand
    public static native String format(Locale locale, String format, Object... arguments);

    @Expand
    public native String formatted(Object... arguments);

    @Expand
    public native boolean matches(String regex);

    @Expand
    public native String replaceAll(String regex, String replacement);

    @Expand
    public native String replaceFirst(String regex, String replacement);

    @Expand
    public native String[] split(String regex);

    @Expand
    public native String[] split(String regex, int limit);

    @Expand
    public native String[] splitWithDelimiters(String regex, int limit);

    @Expand
    private native String[] split(String regex, int limit, boolean withDelimiters);

    @Expand
    public native byte[] getBytes(String charset);

    @Expand
    native void init$(byte[] bytes, String charset);

    @Expand
    native void init$(byte[] bytes, int offset, int length, String charset);

    @Expand
    private static native Charset lookupCharset(String name);
}
