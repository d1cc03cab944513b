package sun.util.locale;

import cezve.runtime.Uses;

final class InternalLocaleBuilder_Origin {
    public LocaleExtensions getLocaleExtensions() {
        LocaleExtensions extensions = original$getLocaleExtensions();
        if (extensions != null) {
            ((LocaleExtensions_Origin) (Object) extensions).origin = new Uses.LocaleExtensions();
        }
        return extensions;
    }

    private native LocaleExtensions original$getLocaleExtensions();
}
