package java.time.format;

import cezve.runtime.World;
import java.time.chrono.Chronology;
import java.util.Locale;

final class DateTimeFormatterBuilder_Locale {
    private native DateTimeFormatter toFormatter(Locale locale, ResolverStyle style, Chronology chronology);

    /** This makes the predefined formatters. Leaving their locale open lets that happen at build time. */
    DateTimeFormatter toFormatter(ResolverStyle style, Chronology chronology) {
        if (!World.isBuilding()) {
            return toFormatter(Locale.getDefault(Locale.Category.FORMAT), style, chronology);
        }
        DateTimeFormatter formatter = toFormatter(Locale.ROOT, style, chronology);
        ((DateTimeFormatter_Locale) (Object) formatter).locale = null;
        return formatter;
    }
}
