import java.lang.reflect.Array;
import java.util.List;

/** The exceptions that the runtime raises by itself have HotSpot's classes and messages. */
public class RuntimeMessages {
    static Object text = "text";
    static int negative = -3;

    interface Action { void run() throws Exception; }

    static void attempt(Action action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (Throwable thrown) {
            System.out.println(thrown);
        }
    }

    static void copy(Object from, int start, Object to, int place, int count) {
        attempt(() -> System.arraycopy(from, start, to, place, count));
    }

    public static void main(String[] args) {
        attempt(() -> System.out.println((Integer) text));
        attempt(() -> System.out.println((RuntimeMessages) text));
        attempt(() -> System.out.println((int[]) (Object) new RuntimeMessages[0]));
        attempt(() -> System.out.println((Action) (Object) new RuntimeMessages()));
        attempt(() -> System.out.println((java.sql.Wrapper) (Object) List.class));
        attempt(() -> ((Object[]) new Integer[1])[0] = text);
        attempt(() -> System.out.println(new long[1][negative]));
        attempt(() -> System.out.println(new int[0][negative].length));
        attempt(() -> System.out.println((new byte[2])[negative]));
        attempt(() -> System.out.println(1L % (negative + 3)));
        attempt(() -> System.out.println(new long[Integer.MAX_VALUE].length));
        attempt(() -> Array.newInstance(void.class, 1));
        attempt(() -> Array.newInstance(String.class, negative));
        attempt(() -> text.notify());
        attempt(() -> text.wait(1));
        attempt(() -> new RuntimeMessages().clone());

        copy(text, 0, new int[1], 0, 1);
        copy(new int[1], 0, text, 0, 1);
        copy(new int[1], 0, new long[1], 0, 1);
        copy(new int[1], 0, new String[1], 0, 1);
        copy(new String[1], 0, new byte[1], 0, 1);
        copy(new int[4], -1, new int[5], 0, 1);
        copy(new int[4], 0, new int[5], -2, 1);
        copy(new String[4], 0, new Object[5], 0, -1);
        copy(new char[4], 3, new char[5], 0, 2);
        copy(new Object[4], 0, new Object[5], 4, 2);
        copy(new int[4], Integer.MAX_VALUE, new int[5], 0, Integer.MAX_VALUE);
        copy(new int[4], 4, new int[5], 5, 0);
        copy(new int[4], 5, new int[5], 0, 0);
        Integer[] numbers = new Integer[3];
        copy(new Object[] {1, "two", 3}, 0, numbers, 0, 3);
        System.out.println(numbers[0] + " " + numbers[2]);
        copy(new String[] {null, "b"}, 0, numbers, 0, 2);
        copy(new int[][] {{1}}, 0, new long[1][], 0, 1);
    }
}
