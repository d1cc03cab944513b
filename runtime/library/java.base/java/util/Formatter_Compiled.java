package java.util;

import cezve.runtime.Added;
import cezve.runtime.Expand;
import cezve.runtime.Fold;
import java.io.IOException;
import java.util.Formatter.FormatSpecifier;
import java.util.Formatter.FormatString;

/** A constant format is parsed at build time, and brings in only the conversions that it names. */
public final class Formatter_Compiled {
    private static final int NO_ARGUMENT = -2;
    private static final int SAME_ARGUMENT = -1;
    private static final int NEXT_ARGUMENT = 0;

    private IOException lastException;

    private native void ensureOpen();

    @Expand
    public native Formatter format(String format, Object... arguments);

    @Expand
    public Formatter format(Locale locale, String format, Object... arguments) {
        ensureOpen();
        return print(locale, compile(format), arguments);
    }

    @Added
    @Fold
    private static FormatString[] compile(String format) {
        List<FormatString> parsed = Formatter.parse(format);
        FormatString[] parts = new FormatString[parsed.size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = parsed.get(index);
            if (parts[index] instanceof FormatSpecifier specifier) {
                ((Formatter$FormatSpecifier_Compiled) (Object) specifier).noteUses();
            }
        }
        return parts;
    }

    @Added
    private Formatter print(Locale locale, FormatString[] parts, Object[] arguments) {
        Formatter self = (Formatter) (Object) this;
        int next = 0;
        int position = -1;
        for (FormatString part : parts) {
            int index = part.index();
            Object argument = null;
            if (index != NO_ARGUMENT) {
                position = index == NEXT_ARGUMENT ? next++ : index == SAME_ARGUMENT ? position : index - 1;
                if (position < 0 || arguments != null && position >= arguments.length) {
                    throw new MissingFormatArgumentException(part.toString());
                }
                argument = arguments == null ? null : arguments[position];
            }
            try {
                part.print(self, argument, locale);
            } catch (IOException failure) {
                lastException = failure;
            }
        }
        return self;
    }

    private static char getZero(Locale locale) {
        return NumberSymbols.of(locale).zero();
    }

    private static char getDecimalSeparator(Locale locale) {
        return NumberSymbols.of(locale).point();
    }

    private static char getGroupingSeparator(Locale locale) {
        return NumberSymbols.of(locale).separator();
    }

    private static char getMinusSign(Locale locale) {
        return NumberSymbols.of(locale).minus();
    }
}
