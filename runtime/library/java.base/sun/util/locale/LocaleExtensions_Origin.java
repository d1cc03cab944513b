package sun.util.locale;

import cezve.runtime.Added;

public final class LocaleExtensions_Origin {
    /** Null for the two that the JDK itself gives to old locales. */
    @Added
    public Object origin;
}
