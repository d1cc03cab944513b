import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Ten thousand small stacks that C has allocated call Java, and are resumed in a random order. */
public class Main {
    private static final int COUNT = 10_000;
    private static int overflows;

    static native void create(int count);

    /** Runs a processor until it yields, and says whether it has ended. */
    static native boolean resume(int id);

    static native void yieldProcessor();

    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    /** C passes a string that only a local reference on its own stack keeps. */
    static void run(int id, String name) {
        int[] own = {id};
        for (int step = 0; step < id % 3; step++) {
            yieldProcessor();
        }
        if (id % 1000 == 0) {
            try {
                recurse(0);
            } catch (StackOverflowError expected) {
                overflows++;
            }
        }
        if (own[0] != id || !name.equals("processor " + id)) {
            throw new AssertionError(name + " is not " + id);
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("stacks");
        create(COUNT);
        List<Integer> running = new ArrayList<>();
        for (int id = 0; id < COUNT; id++) {
            running.add(id);
        }
        Random random = new Random(1);
        while (!running.isEmpty()) {
            Collections.shuffle(running, random);
            running.removeIf(Main::resume);
            System.gc();
            System.out.println(running.size());
        }
        System.out.println(overflows + " overflows");
    }
}
