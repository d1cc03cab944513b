package java.io;

import cezve.runtime.Expand;
import java.nio.charset.Charset;
import java.util.Locale;

/** A constant format or charset's name is resolved at build time. */
final class PrintWriter_Constants {
    @Expand
    public native PrintWriter printf(String format, Object... arguments);

    @Expand
    public native PrintWriter printf(Locale locale, String format, Object... arguments);

    @Expand
    public native PrintWriter format(String format, Object... arguments);

    @Expand
    public native PrintWriter format(Locale locale, String format, Object... arguments);

    @Expand
    native void init$(String file, String charset);

    @Expand
    native void init$(File file, String charset);

    @Expand
    private static native Charset toCharset(String name);
}
