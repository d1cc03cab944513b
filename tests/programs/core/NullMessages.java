import java.util.List;
import java.util.Map;
import java.util.function.Function;

public class NullMessages {
    static class Node {
        Node next;
        int[] values;
        long weight;

        Node following() {
            return next;
        }
    }

    static Node shared;
    static Object[][] grid = new Object[2][];

    static void show(Runnable failing) {
        try {
            failing.run();
            System.out.println("no exception");
        } catch (NullPointerException exception) {
            System.out.println(exception.getMessage());
        }
    }

    static int length(long unused, String text) {
        return text.length();
    }

    public static void main(String[] arguments) {
        Node node = new Node();
        String nothing = arguments.length > 99 ? "" : null;
        show(() -> node.next.weight++);
        show(() -> shared.weight = 1);
        show(() -> node.following().following());
        show(() -> node.values[0] = 1);
        show(() -> System.out.println(node.values.length));
        show(() -> grid[1][0].hashCode());
        show(() -> length(0, nothing));
        show(() -> System.out.println(Map.of("a", 1).get("b") + 1));
        show(() -> {
            synchronized (shared) {
                System.out.println("locked");
            }
        });
        show(() -> {
            RuntimeException none = null;
            throw none;
        });
        show(() -> {
            throw new NullPointerException();
        });
        show(() -> List.of(nothing));
        show(() -> "a".concat(nothing));
        show(() -> System.arraycopy(nothing, 0, grid, 0, 0));
        Function<String, Integer> reference = String::length;
        show(() -> reference.apply(nothing));
    }
}
