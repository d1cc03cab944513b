package java.io;

import cezve.runtime.Expand;
import java.nio.charset.Charset;
import java.util.Locale;

/** A constant format or charset's name is resolved at build time. */
final class PrintStream_Constants {
    @Expand
    public native PrintStream printf(String format, Object... arguments);

    @Expand
    public native PrintStream printf(Locale locale, String format, Object... arguments);

    @Expand
    public native PrintStream format(String format, Object... arguments);

    @Expand
    public native PrintStream format(Locale locale, String format, Object... arguments);

    @Expand
    native void init$(OutputStream out, boolean autoFlush, String charset);

    @Expand
    private static native Charset toCharset(String name);
}
