import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** Monitors, locks, queues and pools, with other threads alive. */
public class Locks {
    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.timeSizes("pool", size -> () -> {
            CompletableFuture<Long> last = CompletableFuture.completedFuture(0L);
            for (int index = 0; index < size; index++) last = last.thenApplyAsync(value -> value + 1);
            return last.join();
        });
        bench.timeSizes("monitor", size -> {
            StringBuffer buffer = new StringBuffer("text");
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += buffer.charAt(index & 3);
                return sum;
            };
        });
        bench.timeSizes("reentrant", size -> {
            Lock lock = new ReentrantLock();
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) {
                    lock.lock();
                    sum += index;
                    lock.unlock();
                }
                return sum;
            };
        });
        bench.timeSizes("readWrite", size -> {
            Lock lock = new ReentrantReadWriteLock().readLock();
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) {
                    lock.lock();
                    sum += index;
                    lock.unlock();
                }
                return sum;
            };
        });
        bench.timeSizes("atomic", size -> () -> {
            AtomicLong counter = new AtomicLong();
            LongAdder adder = new LongAdder();
            for (int index = 0; index < size; index++) adder.add(counter.incrementAndGet());
            return adder.sum();
        });
        bench.timeSizes("threadLocal", size -> {
            ThreadLocal<int[]> local = ThreadLocal.withInitial(() -> new int[] {1});
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += local.get()[0];
                return sum;
            };
        });
        bench.timeSizes("queue", size -> () -> {
            BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
            for (int index = 0; index < size; index++) queue.put(index);
            long sum = 0;
            for (int index = 0; index < size; index++) sum += queue.take();
            return sum;
        });
        bench.timeSizes("parallel", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> IntStream.of(numbers).parallel().mapToLong(number -> number % 1000).sum();
        });
        bench.timeSizes("virtual", size -> () -> {
            LongAdder done = new LongAdder();
            try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
                for (int index = 0; index < size; index++) threads.execute(done::increment);
            }
            return done.sum();
        });
    }
}
