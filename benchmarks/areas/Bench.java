import java.util.List;

/** Times workloads. Each prints its name, its best time in nanoseconds and a checksum. */
final class Bench {
    interface Work {
        long run() throws Throwable;
    }

    /** Prepares the input of a size, outside the timing. */
    interface Sized {
        Work prepare(int size) throws Throwable;
    }

    private static final int SMALL = 20, LARGE = 50_000;
    /** Long enough for HotSpot to compile the work. */
    private static final long NANOSECONDS = Integer.getInteger("milliseconds", 600) * 1_000_000L;

    private final List<String> chosen;

    /** With no names, every workload runs. */
    Bench(String[] names) {
        chosen = List.of(names);
    }

    void time(String name, Work work) {
        measure(name, "", 1, 1, size -> work);
    }

    void timeSizes(String name, Sized sized) {
        measure(name, "/small", SMALL, 500, sized);
        measure(name, "/large", LARGE, 1, sized);
    }

    private void measure(String name, String suffix, int size, int repeats, Sized sized) {
        if (!chosen.isEmpty() && !chosen.contains(name)) return;
        try {
            Work work = sized.prepare(size);
            long best = Long.MAX_VALUE, checksum = 0;
            for (long end = System.nanoTime() + NANOSECONDS, start; (start = System.nanoTime()) < end; ) {
                checksum = 0;
                for (int count = 0; count < repeats; count++) checksum += work.run();
                best = Math.min(best, System.nanoTime() - start);
            }
            System.out.println(name + suffix + " " + best / repeats + " " + checksum);
        } catch (Throwable failure) {
            throw new AssertionError(name, failure);
        }
    }

    /** Scattered numbers, the same in every run. */
    static int[] numbers(int count) {
        int[] numbers = new int[count];
        for (int index = 0, state = 1; index < count; index++) numbers[index] = (state = state * 1664525 + 1013904223) >>> 8;
        return numbers;
    }

    static String[] words(int count) {
        String[] words = new String[count];
        int[] numbers = numbers(count);
        for (int index = 0; index < count; index++) words[index] = Integer.toString(numbers[index] % (count * 40), 36) + "x";
        return words;
    }

    static String text(int words) {
        return String.join(" ", words(words));
    }
}
