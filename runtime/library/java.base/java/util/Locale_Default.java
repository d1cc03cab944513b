package java.util;

import cezve.runtime.Added;
import cezve.runtime.Fold;
import cezve.runtime.Launch;
import cezve.runtime.World;
import sun.util.locale.BaseLocale;
import sun.util.locale.BaseLocale_Default;
import sun.util.locale.LocaleExtensions;

/** The default locale is that of the running process, and is found when it is first needed. */
final class Locale_Default {
    private static volatile Locale defaultLocale;

    private Locale_Default(BaseLocale base, LocaleExtensions extensions) {}

    private static native LocaleExtensions getCompatibilityExtensions(String language, String script, String country, String variant);

    private static native Optional<LocaleExtensions> getDefaultExtensions(String extensions);

    /** The static initialiser calls this. */
    private static Locale initDefault() {
        return null;
    }

    static Locale get$defaultLocale() {
        if (World.isBuilding()) {
            Launch.require();
            return Locale.ENGLISH;
        }
        if (defaultLocale == null) {
            synchronized (Locale.class) {
                if (defaultLocale == null) {
                    defaultLocale = launched("");
                }
            }
        }
        return defaultLocale;
    }

    public static Locale getDefault(Locale.Category category) {
        return World.isBuilding() ? get$defaultLocale() : original$getDefault(category);
    }

    private static native Locale original$getDefault(Locale.Category category);

    private static Locale initDefault(Locale.Category category) {
        return launched(category == Locale.Category.DISPLAY ? ".display" : ".format");
    }

    @Added
    private static Locale launched(String suffix) {
        String script = Launch.localePart("user.script", "");
        String country = Launch.localePart("user.country", "");
        String variant = Launch.localePart("user.variant", "");
        // The old way to give a country and a variant overrides the others.
        String region = Launch.localePart("user.region", "");
        if (!region.isEmpty()) {
            int split = region.indexOf('_');
            script = "";
            country = split < 0 ? region : region.substring(0, split);
            variant = split < 0 ? "" : region.substring(split + 1);
        }
        String extensions = Launch.localePart("user.extensions" + suffix, Launch.localePart("user.extensions", ""));
        String language = Launch.localePart("user.language" + suffix, Launch.localePart("user.language", "en"));
        if (!suffix.isEmpty()) {
            script = Launch.localePart("user.script" + suffix, script);
            country = Launch.localePart("user.country" + suffix, country);
            variant = Launch.localePart("user.variant" + suffix, variant);
        }
        if (World.isOpen()) {
            return Locale.getInstance(language, script, country, variant, getDefaultExtensions(extensions).orElse(null));
        }
        BaseLocale base = BaseLocale_Default.uncached(language, script, country, variant);
        Locale locale = (Locale) (Object) new Locale_Default(base, getCompatibilityExtensions(language, script, country, variant));
        return locale.equals(Locale.US) ? Locale.US : locale.equals(Locale.ENGLISH) ? Locale.ENGLISH : locale;
    }

    @Fold
    public static native Locale forLanguageTag(String tag);
}
