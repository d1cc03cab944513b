package sun.util.locale;

import cezve.runtime.Added;

public final class BaseLocale_Default {
    private BaseLocale_Default(String language, String script, String region, String variant) {}

    /** The default locale is made once, so it need not bring in the cache of locales. Parts are compared by identity. */
    @Added
    public static BaseLocale uncached(String language, String script, String region, String variant) {
        return (BaseLocale) (Object) new BaseLocale_Default(
                BaseLocale.convertOldISOCodes(LocaleUtils.toLowerString(language)).intern(),
                LocaleUtils.toTitleString(script).intern(), LocaleUtils.toUpperString(region).intern(), variant.intern());
    }
}
