import java.util.function.IntConsumer;

/** Litmus tests: each counts the outcomes that the Java memory model forbids, over a row of fresh cells. */
public class MemoryOrdering {
    static final int CELLS = 1 << 14, ROUNDS = 8;

    static final class Sealed {
        final int[] values;

        Sealed(int value) { values = new int[] {value, -value}; }
    }

    static final class Cell {
        volatile int x, y;
        int plain, other, first, second;
        Sealed published;
    }

    static Cell[] cells;
    static volatile int leftAt, rightAt;

    /** The two sides wait for each other now and then, so that they work on the same cells at the same time. */
    static void race(IntConsumer left, IntConsumer right) throws InterruptedException {
        leftAt = rightAt = -1;
        Thread other = new Thread(() -> {
            for (int index = 0; index < CELLS; index++) {
                if (index % 2048 == 0) for (rightAt = index; leftAt < index; ) Thread.yield();
                right.accept(index);
            }
        });
        other.start();
        for (int index = 0; index < CELLS; index++) {
            if (index % 2048 == 0) for (leftAt = index; rightAt < index; ) Thread.yield();
            left.accept(index);
        }
        other.join();
    }

    static void test(String name, IntConsumer left, IntConsumer right, java.util.function.Predicate<Cell> isForbidden)
            throws InterruptedException {
        int forbidden = 0;
        for (int round = 0; round < ROUNDS; round++) {
            cells = new Cell[CELLS];
            for (int index = 0; index < CELLS; index++) cells[index] = new Cell();
            race(left, right);
            for (Cell cell : cells) forbidden += isForbidden.test(cell) ? 1 : 0;
        }
        System.out.println(name + ": " + forbidden);
    }

    public static void main(String[] args) throws Exception {
        test("store buffering",
                i -> { Cell c = cells[i]; c.x = 1; c.first = c.y; },
                i -> { Cell c = cells[i]; c.y = 1; c.second = c.x; },
                c -> c.first == 0 && c.second == 0);
        test("message passing",
                i -> { Cell c = cells[i]; c.plain = 1; c.x = 1; },
                i -> { Cell c = cells[i]; c.other = c.plain; c.first = c.x; c.second = c.plain; },
                c -> c.first == 1 && c.second == 0);
        test("final fields",
                i -> cells[i].published = new Sealed(i + 1),
                i -> { Sealed s = cells[i].published; cells[i].first = s == null || s.values[1] == -i - 1 ? 0 : 1; },
                c -> c.first != 0);
        test("monitors exclude",
                i -> { Cell c = cells[i]; synchronized (c) { c.plain++; c.other++; } },
                i -> { Cell c = cells[i]; synchronized (c) { c.first = c.plain++; c.second = c.other; } },
                c -> c.plain != 2 || c.first != c.second);
    }
}
