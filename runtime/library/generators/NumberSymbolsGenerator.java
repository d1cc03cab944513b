import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes {@code java.util.NumberSymbolsTable} from the JDK's locale data. A locale has a row only if the less specific
 * rows, in the order that {@code java.util.NumberSymbols} tries them, would give it other symbols. A row's value
 * is a character, 0x100 above the place of its symbols: five characters, then six texts that each end in a bar.
 */
public final class NumberSymbolsGenerator {
    private final Map<String, String> rows = new LinkedHashMap<>();

    void main(String[] arguments) throws IOException {
        Map<String, List<Locale>> languages = Locale.availableLocales()
                .collect(Collectors.groupingBy(Locale::getLanguage, TreeMap::new, Collectors.toList()));
        languages.forEach(this::addLanguage);

        List<String> distinct = new ArrayList<>(new TreeSet<>(rows.values()));
        StringBuilder index = new StringBuilder();
        String all = String.join("|", distinct) + "|";
        rows.forEach((key, symbols) -> index.append(";" + key + "=" + (char) (0x100 + all.indexOf(symbols + "|"))));
        Path folder = Files.createDirectories(Path.of(arguments[0], "java.base/java/util"));
        Files.writeString(folder.resolve("NumberSymbolsTable.java"), """
                package java.util;

                interface NumberSymbolsTable {
                    String ROWS = "%s";
                    String SYMBOLS = "%s";
                }
                """.formatted(escape(index.toString()), escape(all)));
    }

    private void addLanguage(String language, List<Locale> locales) {
        Set<String> scripts = new TreeSet<>(Set.of(""));
        Set<String> countries = new TreeSet<>(Set.of(""));
        for (Locale locale : locales) {
            scripts.add(locale.getScript());
            countries.add(locale.getCountry());
        }
        for (String script : scripts) {
            for (String country : countries) {
                add(new Locale.Builder().setLanguage(language).setScript(script).setRegion(country).build());
            }
        }
        locales.stream()
                .filter(locale -> !locale.getVariant().isEmpty())
                .sorted((first, second) -> first.toString().compareTo(second.toString()))
                .forEach(this::add);
    }

    private void add(Locale locale) {
        String language = locale.getLanguage();
        String place = language + "_" + locale.getScript() + "_" + locale.getCountry();
        String inherited = Stream.of(
                        place, language + "_" + locale.getScript() + "_", language + "__" + locale.getCountry(), language + "__")
                .map(rows::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(symbols(Locale.ROOT));
        if (!symbols(locale).equals(inherited)) {
            rows.put(locale.getVariant().isEmpty() ? place : place + "_" + locale.getVariant(), symbols(locale));
        }
    }

    private static String symbols(Locale locale) {
        DecimalFormat format = (DecimalFormat) NumberFormat.getNumberInstance(locale);
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        return "" + symbols.getZeroDigit() + symbols.getDecimalSeparator() + symbols.getGroupingSeparator()
                + symbols.getMinusSign() + (format.isGroupingUsed() ? format.getGroupingSize() : 0)
                + String.join("|", symbols.getNaN(), symbols.getInfinity(), format.getPositivePrefix(),
                        format.getPositiveSuffix(), format.getNegativePrefix(), format.getNegativeSuffix());
    }

    private static String escape(String text) {
        return text.chars()
                .mapToObj(c -> c == '\\' ? "\\\\" : c < 0x7f ? Character.toString(c) : "\\u%04x".formatted(c))
                .collect(Collectors.joining());
    }
}
