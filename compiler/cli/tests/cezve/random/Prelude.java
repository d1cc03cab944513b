import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** What every random program builds on. */
class Prelude {
    static final String TEXT = "0123456789abcdef", WIDE = "wide \u0141 text";
    static int shared, calls;
    static byte[] bytes;
    static Cell kept;
    static Cell[] cells;
    static List<Integer> list;

    static class Lazy {
        static int count = System.getProperty("absent", "four").length();
    }

    static class Cell {
        final int[] values = bytes.length % 2 == 0 ? new int[8] : null;
        int value;
        byte small;
        Cell next;

        Cell(int value, Cell next) {
            this.value = value;
            this.next = next;
        }
    }

    record Pair(int left, long right) {
        Pair plus(Pair other) {
            return new Pair(left + other.left, right ^ other.right);
        }
    }

    interface Shape {
        int area(int scale);
    }

    static class Square implements Shape {
        int side;

        Square(int side) {
            this.side = side;
        }

        public int area(int scale) {
            return side * side * scale;
        }
    }

    static final class Cube extends Square {
        Cube(int side) {
            super(side);
        }

        public synchronized int area(int scale) {
            return side++ / scale;
        }
    }

    static final class Circle implements Shape {
        public int area(int scale) {
            return shared += scale;
        }
    }

    interface Method {
        long run(int a, int b, int[] x, Cell p, Shape s);
    }

    static int apply(int value, IntUnaryOperator operator) {
        return operator.applyAsInt(value);
    }

    static Shape shape(Shape shape) {
        return shape;
    }

    static int pick(int a, int b) {
        return a < b ? -1 : a == b ? 0 : 1;
    }

    static boolean isOdd(int value) {
        return value % 2 != 0;
    }

    /** It depends on the exception's class and on the line of the random program that caused it. */
    static int note(RuntimeException exception) {
        for (StackTraceElement frame : exception.getStackTrace()) {
            if (frame.getClassName().equals("Random")) {
                return exception.getClass().getName().length() + 100 * frame.getLineNumber();
            }
        }
        return 0;
    }

    static long digest(Cell cell) {
        long hash = 0;
        for (int depth = 0; cell != null && depth < 4; depth++, cell = cell.next) {
            hash = hash * 31 + cell.value + cell.small + (Thread.holdsLock(cell) ? 1000 : 0);
        }
        return hash;
    }

    static void check(String name, Method method) {
        int[][] inputs = {{0, 0}, {1, 7}, {5, 3}, {-2, 9}, {Integer.MAX_VALUE, Integer.MIN_VALUE}, {2, 12}};
        StringBuilder line = new StringBuilder(name);
        for (int round = 0; round < inputs.length; round++) {
            shared = calls = 0;
            bytes = new byte[round == 3 ? 9 : 32];
            Cell p = new Cell(round, new Cell(9, kept = new Cell(4, null)));
            kept.next = round % 2 == 0 ? p : null;
            cells = new Cell[] {p, kept, p.next, round == 2 ? null : p};
            list = round == 5 ? List.of(3, 1, 200) : new ArrayList<>(List.of(0, 1, 2, 3, 4, 5, 6, 7, 300));
            int[] x = new int[round == 4 ? 3 : 8 + 2 * round];
            for (int i = 0; i < x.length; i++) {
                x[i] = i * 5 % 7;
            }
            Shape s = round % 3 == 0 ? new Square(3) : round % 3 == 1 ? new Circle() : new Cube(2);
            long hash;
            try {
                hash = method.run(inputs[round][0], inputs[round][1], x, p, s);
            } catch (RuntimeException exception) {
                hash = note(exception);
            }
            hash += java.util.Arrays.hashCode(x) + java.util.Arrays.hashCode(bytes) + shared + Lazy.count;
            line.append(' ').append(hash + digest(p) + digest(kept) + digest(cells[round & 3]));
        }
        System.out.println(line);
    }
}
