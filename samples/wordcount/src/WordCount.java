import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Prints the ten commonest words in some files. */
public class WordCount {
    public static void main(String[] files) {
        if (files.length == 0) {
            System.err.println("usage: wordcount FILE...");
            System.exit(2);
        }
        Map<String, Integer> counts = new HashMap<>();
        for (String file : files) {
            try {
                for (String word : Files.readString(Path.of(file)).toLowerCase(Locale.ROOT).split("\\P{L}+")) {
                    counts.merge(word, 1, Integer::sum);
                }
            } catch (IOException e) {
                System.err.println("wordcount: cannot read " + file);
                System.exit(1);
            }
        }
        counts.remove("");
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(10)
                .forEach(entry -> System.out.println(entry.getValue() + "\t" + entry.getKey()));
    }
}
