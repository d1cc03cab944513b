// vm: -Duser.language=de -Duser.country=CH -Dstdout.encoding=UTF-8
import java.util.Locale;

public class Formats {
    public static void main(String[] arguments) {
        int none = arguments.length;
        System.out.printf("%s %,d %,.2f %08X %e%n", "text", 1234567 + none, -1234.565, 0xbeef, 1e-7 + none);
        System.out.println(String.format(Locale.FRANCE, "%,12.1f|%-5b|%c", 9876.54 + none, true, 'x'));
        System.out.println(Locale.getDefault() + " " + "stra\u00dfe".toUpperCase() + " " + Double.parseDouble("1e2" + none));
        System.out.println(Long.toUnsignedString(-1 - none) + " " + Long.toUnsignedString(Long.MIN_VALUE + none, 7));
    }
}
