import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small whole workloads from many corners of the language and the library. */
public class Language {
    /** Volatile, so that no compiler can precompute a round. */
    private static volatile int one = 1;

    static int next(int state) {
        return state * 1664525 + 1013904223;
    }

    static long matrix() {
        int n = 96 * one;
        double[][] a = new double[n][n], b = new double[n][n], c = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                a[i][j] = i + j;
                b[i][j] = i - j;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int k = 0; k < n; k++) {
                for (int j = 0; j < n; j++) {
                    c[i][j] += a[i][k] * b[k][j];
                }
            }
        }
        return (long) c[5][7];
    }

    static long stencil() {
        int n = 128 * one;
        int[] from = new int[n * n], to = new int[n * n];
        Arrays.setAll(from, i -> next(i) >>> 20);
        for (int step = 0; step < 30; step++) {
            for (int y = 1; y < n - 1; y++) {
                for (int x = 1; x < n - 1; x++) {
                    int at = y * n + x;
                    to[at] = (from[at - 1] + from[at + 1] + from[at - n] + from[at + n]) >> 2;
                }
            }
            int[] swap = from;
            from = to;
            to = swap;
        }
        return from[n * 9 + 9];
    }

    static long sieve() {
        boolean[] composite = new boolean[300_000 * one];
        int count = 0;
        for (int i = 2; i < composite.length; i++) {
            if (!composite[i]) {
                count++;
                for (int j = 2 * i; j < composite.length; j += i) {
                    composite[j] = true;
                }
            }
        }
        return count;
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static long editDistance() {
        String a = "the quick brown fox ".repeat(25 * one), b = "a lazy dog barks on ".repeat(25);
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 1; i <= a.length(); i++) {
            for (int j = 1; j <= b.length(); j++) {
                int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
        }
        return cost[a.length()][b.length()];
    }

    static long bytecode() {
        int[] code = {0, 1, 2, 3, 1, 4, 2, 5}, stack = new int[4];
        int position = 0, top = 0, left = 60_000 * one;
        long total = 0;
        while (true) {
            switch (code[position++]) {
                case 0 -> stack[top++] = left;
                case 1 -> stack[top++] = 7;
                case 2 -> stack[--top - 1] += stack[top];
                case 3 -> stack[top - 1] ^= 0x55;
                case 4 -> stack[top - 1] *= 3;
                default -> {
                    total += stack[--top];
                    position = 0;
                    if (--left == 0) {
                        return total;
                    }
                }
            }
        }
    }

    static long words() {
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0, state = one; i < 20_000; i++) {
            counts.merge("w" + ((state = next(state)) >>> 22), 1, Integer::sum);
        }
        long total = 0;
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            total += entry.getKey().length() * entry.getValue();
        }
        return total;
    }

    record Point(int x, int y) {}

    static long search() {
        Set<Point> seen = new HashSet<>();
        Deque<Point> queue = new ArrayDeque<>(List.of(new Point(one, one)));
        while (!queue.isEmpty()) {
            Point p = queue.poll();
            for (Point q : List.of(new Point(p.x + 1, p.y), new Point(p.x, p.y + 1), new Point(p.x - 1, p.y))) {
                if (q.x >= 0 && q.x < 30 && q.y < 300 && seen.add(q)) {
                    queue.add(q);
                }
            }
        }
        return seen.size();
    }

    static long sorting() {
        List<Point> points = new ArrayList<>();
        for (int i = 0, state = one; i < 5_000; i++) {
            points.add(new Point((state = next(state)) >>> 24, i));
        }
        points.sort(Comparator.comparingInt(Point::x).thenComparingInt(Point::y));
        return points.get(99).y;
    }

    static long primitiveSort() {
        int[] values = new int[20_000];
        for (int i = 0, state = one; i < values.length; i++) {
            values[i] = state = next(state);
        }
        Arrays.sort(values);
        return values[99];
    }

    static long queue() {
        PriorityQueue<Long> queue = new PriorityQueue<>();
        long total = 0;
        for (int i = 0, state = one; i < 15_000; i++) {
            queue.add((long) (state = next(state)));
            total += i % 3 == 0 ? queue.poll() : 0;
        }
        return total;
    }

    static long tree() {
        TreeMap<Integer, Integer> map = new TreeMap<>();
        for (int i = 0, state = one; i < 12_000; i++) {
            map.put((state = next(state)) >>> 20, i);
        }
        return map.headMap(2000).size();
    }

    static long lists() {
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 10_000 * one; i++) {
            list.add(i);
        }
        long total = 0;
        for (int pass = 0; pass < 20; pass++) {
            for (int value : list) {
                total += value;
            }
            for (int i = 0; i < list.size(); i++) {
                total ^= list.get(i);
            }
        }
        return total;
    }

    static long streams() {
        long sum = IntStream.range(0, 100_000 * one).filter(i -> i % 3 == 0).mapToLong(i -> (long) i * i).sum();
        return sum + IntStream.range(0, 20_000).boxed().collect(Collectors.groupingBy(i -> i % 50)).size();
    }

    static long text() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 5_000 * one; i++) {
            text.append("item ").append(i).append(',');
        }
        long total = 0;
        for (String part : text.toString().split(",")) {
            total += Integer.parseInt(part.substring(part.indexOf(' ') + 1)) + part.toUpperCase(Locale.ROOT).hashCode();
            for (char c : part.toCharArray()) {
                total += Character.isDigit(c) ? 1 : 0;
            }
        }
        return total;
    }

    static long exceptions() {
        long total = 0;
        for (int i = 0; i < 1_500; i++) {
            try {
                total += Integer.parseInt(i % 2 == one ? "x" : "12");
            } catch (NumberFormatException exception) {
                total++;
            }
        }
        return total;
    }

    static long atomics() {
        Map<Integer, AtomicLong> counts = new ConcurrentHashMap<>();
        StringBuffer log = new StringBuffer();
        for (int i = 0; i < 30_000 * one; i++) {
            counts.computeIfAbsent(i & 255, key -> new AtomicLong()).addAndGet(i);
            log.append('x');
        }
        return counts.get(7).get() + log.length();
    }

    static long buffers() {
        java.nio.ByteBuffer buffer = java.nio.ByteBuffer.allocate(1 << 19);
        for (int i = one; buffer.remaining() >= 13; i++) {
            buffer.putInt(i).putLong(i).put((byte) i);
        }
        long total = 0;
        for (buffer.flip(); buffer.hasRemaining(); ) {
            total += buffer.getInt() + buffer.getLong() + buffer.get();
        }
        return total;
    }

    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.time("matrix", Language::matrix);
        bench.time("stencil", Language::stencil);
        bench.time("sieve", Language::sieve);
        bench.time("recursion", () -> fibonacci(26 * one));
        bench.time("editDistance", Language::editDistance);
        bench.time("bytecode", Language::bytecode);
        bench.time("words", Language::words);
        bench.time("search", Language::search);
        bench.time("sorting", Language::sorting);
        bench.time("primitiveSort", Language::primitiveSort);
        bench.time("queue", Language::queue);
        bench.time("tree", Language::tree);
        bench.time("lists", Language::lists);
        bench.time("streams", Language::streams);
        bench.time("text", Language::text);
        bench.time("exceptions", Language::exceptions);
        bench.time("atomics", Language::atomics);
        bench.time("buffers", Language::buffers);
    }
}
