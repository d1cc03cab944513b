import java.util.EnumSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class Pipelines {
    enum Kind { SMALL, LARGE }

    record Item(Kind kind, int size) {}

    public static void main(String[] arguments) {
        var items = IntStream.range(arguments.length, 6).mapToObj(size -> new Item(Kind.valueOf(size < 2 ? "SMALL" : "LARGE"), size));
        System.out.println(items.collect(Collectors.groupingBy(Item::kind, TreeMap::new, Collectors.toList())).toString());
        System.out.println(EnumSet.allOf(Kind.class).stream().sorted().toList());
        System.exit(3);
    }
}
