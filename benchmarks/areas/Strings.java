import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.*;
import java.time.*;
import java.util.*;
import java.util.regex.*;

/** Strings, formats, patterns and numbers as text. */
public class Strings {
    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.timeSizes("builder", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                StringBuilder text = new StringBuilder();
                for (int number : numbers) text.append(number).append(',').append("item");
                return text.toString().length();
            };
        });
        bench.timeSizes("concatenate", size -> {
            String[] words = Bench.words(size);
            return () -> {
                long sum = 0;
                for (String word : words) sum += (word + ":" + sum).length();
                return sum;
            };
        });
        bench.timeSizes("split", size -> {
            String text = Bench.text(size);
            return () -> text.split(" ").length;
        });
        bench.timeSizes("search", size -> {
            String text = Bench.text(size);
            return () -> text.indexOf("zzzzz") + text.lastIndexOf('!') + text.replace("x ", "-").length();
        });
        bench.timeSizes("cases", size -> {
            String text = Bench.text(size);
            return () -> text.toUpperCase(Locale.ROOT).compareToIgnoreCase(text) + text.strip().length();
        });
        bench.timeSizes("characters", size -> {
            String text = Bench.text(size);
            return () -> {
                long sum = 0;
                for (int index = 0; index < text.length(); index++) sum += Character.isLetter(text.charAt(index)) ? 1 : 0;
                return sum;
            };
        });
        bench.timeSizes("encode", size -> {
            String text = Bench.text(size).replace('a', 'é').replace('b', 'Ж');
            return () -> new String(text.getBytes(UTF_8), UTF_8).hashCode();
        });
        bench.timeSizes("format", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                long sum = 0;
                for (int number : numbers) sum += String.format("%08d %s %.2f", number, "is", number / 7.0).length();
                return sum;
            };
        });
        bench.timeSizes("parse", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                long sum = 0;
                for (int number : numbers) sum += Long.parseLong(Integer.toString(number)) + (long) Double.parseDouble(Double.toString(number / 3.0));
                return sum;
            };
        });
        bench.timeSizes("regex", size -> {
            String text = Bench.text(size);
            Pattern pattern = Pattern.compile("\\b([a-m]+)(\\d*)x\\b");
            return () -> pattern.matcher(text).replaceAll("$2$1").length();
        });
        bench.timeSizes("switch", size -> {
            String[] words = Bench.words(size);
            return () -> {
                long sum = 0;
                for (String word : words) sum += switch (word.substring(0, 1)) { case "a" -> 1; case "b", "c" -> 2; default -> 3; };
                return sum;
            };
        });
        bench.timeSizes("decimals", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                BigDecimal sum = BigDecimal.ZERO, rate = new BigDecimal("1.075");
                for (int number : numbers) sum = sum.add(BigDecimal.valueOf(number, 2).multiply(rate).setScale(2, RoundingMode.HALF_UP));
                return sum.toString().length();
            };
        });
        bench.timeSizes("dates", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                long sum = 0;
                for (int number : numbers) sum += LocalDate.parse(LocalDate.ofEpochDay(number % 20_000).toString()).getDayOfYear();
                return sum;
            };
        });
        bench.timeSizes("mathematics", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                long sum = 0;
                for (int number : numbers) sum += (long) (Math.sin(number) * 10 + Math.log(number + 1) + Math.exp(number % 5) + Math.pow(number, 0.3));
                return sum;
            };
        });
    }
}
