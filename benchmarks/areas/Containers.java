import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Collections and streams. */
public class Containers {
    record Point(int x, int y) {}

    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.timeSizes("hashMap", size -> {
            String[] words = Bench.words(size);
            return () -> {
                Map<String, Integer> counts = new HashMap<>();
                for (String word : words) counts.merge(word, 1, Integer::sum);
                long sum = 0;
                for (var entry : counts.entrySet()) sum += entry.getValue() * entry.getKey().length();
                return sum;
            };
        });
        bench.timeSizes("hashSet", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                Set<Integer> seen = new HashSet<>();
                long sum = 0;
                for (int number : numbers) sum += seen.add(number % size) ? 1 : 0;
                return sum;
            };
        });
        bench.timeSizes("recordKeys", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                Map<Point, Point> map = new HashMap<>();
                for (int number : numbers) map.computeIfAbsent(new Point(number % 97, number % size), key -> key);
                return map.size();
            };
        });
        bench.timeSizes("linkedHashMap", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                var cache = new LinkedHashMap<Integer, Integer>(16, 0.75f, true);
                for (int number : numbers) {
                    if (cache.putIfAbsent(number % 999, number) == null && cache.size() > 500) cache.pollFirstEntry();
                }
                return cache.size();
            };
        });
        bench.timeSizes("treeMap", size -> {
            String[] words = Bench.words(size);
            return () -> {
                TreeMap<String, Integer> map = new TreeMap<>();
                for (String word : words) map.put(word, word.length());
                return map.headMap("m").size();
            };
        });
        bench.timeSizes("concurrentMap", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                var map = new ConcurrentHashMap<Integer, Long>();
                for (int number : numbers) map.compute(number % size, (key, old) -> old == null ? 1 : old + 1);
                return map.size();
            };
        });
        bench.timeSizes("skipList", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                var set = new ConcurrentSkipListSet<Integer>();
                for (int number : numbers) set.add(number);
                return set.first();
            };
        });
        bench.timeSizes("listSort", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                List<Point> points = new ArrayList<>();
                for (int number : numbers) points.add(new Point(number % 100, number));
                points.sort(Comparator.comparingInt(Point::x).thenComparing(Point::y));
                return points.getFirst().y();
            };
        });
        bench.timeSizes("priorityQueue", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                var queue = new PriorityQueue<Long>();
                for (int number : numbers) queue.add((long) number);
                long sum = 0;
                while (!queue.isEmpty()) sum = sum * 3 + queue.poll();
                return sum;
            };
        });
        bench.timeSizes("deque", size -> {
            String[] words = Bench.words(size);
            return () -> {
                Deque<String> deque = new ArrayDeque<>();
                for (String word : words) deque.addLast(word);
                long sum = 0;
                for (String word : new LinkedList<>(deque)) sum += word.length() + deque.pop().length();
                return sum;
            };
        });
        bench.timeSizes("bitSet", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                BitSet bits = new BitSet();
                for (int number : numbers) bits.flip(number % (size * 8));
                return bits.stream().sum() + bits.cardinality();
            };
        });
        bench.timeSizes("immutable", size -> {
            List<String> words = Arrays.asList(Bench.words(size));
            return () -> Set.copyOf(words).size() + List.copyOf(words).hashCode();
        });
        bench.timeSizes("grouping", size -> {
            String[] words = Bench.words(size);
            return () -> Stream.of(words).collect(Collectors.groupingBy(word -> word.charAt(0), Collectors.counting())).size();
        });
        bench.timeSizes("pipeline", size -> {
            String[] words = Bench.words(size);
            return () -> Stream.of(words).filter(word -> word.length() > 2).flatMap(word -> word.chars().boxed()).distinct().count();
        });
    }
}
