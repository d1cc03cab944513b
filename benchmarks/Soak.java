import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;

/** Allocates on short-lived threads of both kinds for as many seconds as its argument says, and prints its resident memory. */
public class Soak {
    static final int KEYS = 100_000, REPORTS = 10;
    static final Map<Integer, Object> cache = new ConcurrentHashMap<>();
    static final Map<Object, String> weak = Collections.synchronizedMap(new WeakHashMap<>());

    static void work() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        for (int step = 0; step < 2000; step++) {
            Object value = switch (random.nextInt(200)) {
                case 0 -> new byte[random.nextInt(60_000)];
                case 1 -> Long.toString(random.nextLong()).intern();
                default -> new ArrayList<>(Collections.nCopies(random.nextInt(30), random.nextLong()));
            };
            cache.put(random.nextInt(KEYS), value);
            if (step % 100 == 0) weak.put(new Object(), "entry");
        }
    }

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime(), period = Long.parseLong(args[0]) * 1_000_000_000L / REPORTS;
        for (int report = 1; report <= REPORTS; report++) {
            while (System.nanoTime() - start < report * period) {
                List<Thread> threads = new ArrayList<>();
                for (int index = 0; index < 8; index++) {
                    threads.add((index % 2 == 0 ? Thread.ofPlatform() : Thread.ofVirtual()).start(Soak::work));
                }
                for (Thread thread : threads) thread.join();
            }
            for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
                if (line.startsWith("VmRSS")) System.err.println(report * period / 1_000_000_000L + " s\t" + line);
            }
        }
    }
}
