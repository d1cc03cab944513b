import java.nio.charset.Charset;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;

/** Charsets, locales, time zones and Unicode's data. */
public class WorldText {
    static void print(Object value) {
        StringBuilder ascii = new StringBuilder();
        String.valueOf(value).chars().forEach(c -> ascii.append(c < 128 ? Character.toString(c) : "<" + Integer.toHexString(c) + ">"));
        System.out.println(ascii);
    }

    public static void main(String[] arguments) {
        for (String name : "Shift_JIS GB18030 EUC-KR Big5 KOI8-R windows-1252 IBM037 ISO-2022-JP UTF-32".split(" ")) {
            byte[] bytes = "a\u00e9\u0416\u65e5\ud55c".getBytes(Charset.forName(name));
            print(name + " " + HexFormat.of().formatHex(bytes) + " " + new String(bytes, Charset.forName(name)));
        }
        ZonedDateTime time = Instant.ofEpochSecond(1_720_000_000).atZone(ZoneId.of("Australia/Lord_Howe"));
        for (String tag : "de-CH fr hi-IN ar-EG ja-JP-u-ca-japanese th-TH-u-nu-thai tr sr-Latn".split(" ")) {
            Locale locale = Locale.forLanguageTag(tag);
            print(String.format(locale, "%,d %,010.2f %S %tB", -123456789, 1234.5, "title", time));
            print(NumberFormat.getCurrencyInstance(locale).format(-1234.5) + " " + locale.getDisplayName(locale));
            print(DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM).localizedBy(locale).format(time));
        }
        print(TimeZone.getTimeZone("Europe/Dublin").getDisplayName(true, TimeZone.LONG, Locale.US));
        print(Normalizer.normalize("\u212b\ufb01", Normalizer.Form.NFKD) + " " + java.net.IDN.toASCII("b\u00fccher.example"));
        print(Character.getName(0x1f600) + " " + Currency.getInstance(Locale.JAPAN));
        print("\u039f\u0394\u039f\u03a3 \u03a3".toLowerCase(Locale.ROOT) + " " + "stra\u00dfe".toUpperCase(Locale.ROOT));
        print(Collator.getInstance(Locale.of("sv")).compare("\u00e4", "z"));
        BreakIterator words = BreakIterator.getWordInstance(Locale.US);
        words.setText("It's one.");
        print(words.next());
    }
}
