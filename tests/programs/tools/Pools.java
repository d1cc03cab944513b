import java.util.concurrent.*;
import java.util.stream.IntStream;

public class Pools {
    public static class Plain extends RuntimeException {}

    static class Hidden extends RuntimeException {}

    /** A pool rethrows a new exception of the same class if it can make one. */
    static void fail(ForkJoinPool pool, RuntimeException failure) {
        ForkJoinTask<?> task = pool.submit((Runnable) () -> {
            throw failure;
        });
        while (!task.isDone()) {
            Thread.yield();
        }
        System.out.println(task.getException() + " caused by " + task.getException().getCause());
    }

    public static void main(String[] arguments) throws Exception {
        try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
            System.out.println(CompletableFuture.supplyAsync(() -> 6).thenApplyAsync(value -> value * 7, threads).get());
        }
        System.out.println(IntStream.range(arguments.length, 10_000).parallel().sum());
        try (ForkJoinPool pool = new ForkJoinPool(1)) {
            fail(pool, new IllegalStateException("wrapped"));
            fail(pool, new Plain());
            fail(pool, new Hidden());
        }
    }
}
