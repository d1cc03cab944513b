// vm: -Duser.language=sv -Duser.country=SE
import java.util.Arrays;
import java.util.Locale;
import java.util.Scanner;
import java.util.regex.Pattern;

public class Expressions {
    public static void main(String[] arguments) {
        String none = String.join("", arguments);
        System.out.println(Pattern.compile("(?<word>\\p{Lu}\\w+)\\N{DIGIT ONE}" + none).matcher("a Big1").replaceAll("<${word}>"));
        System.out.println(Arrays.toString(("a, b,c" + none).split(",\\s*")));
        Scanner scanner = new Scanner("12 2,5 1\u00a0000 1,234.5 rest");
        System.out.println(scanner.nextInt() + " " + scanner.nextDouble() + " " + scanner.nextLong());
        System.out.println(scanner.hasNextDouble() + " " + scanner.useLocale(Locale.US).nextDouble() + scanner.nextLine());
    }
}
