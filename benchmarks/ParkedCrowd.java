import java.util.concurrent.CountDownLatch;

/** Parks as many virtual threads as its argument says, all at once, and then lets them end. */
public class ParkedCrowd {
    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[Integer.parseInt(args[0])];
        CountDownLatch parked = new CountDownLatch(threads.length), released = new CountDownLatch(1);
        long start = System.nanoTime();
        for (int index = 0; index < threads.length; index++) {
            threads[index] = Thread.startVirtualThread(() -> {
                parked.countDown();
                try {
                    released.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
        }
        parked.await();
        System.err.println("milliseconds to park: " + (System.nanoTime() - start) / 1_000_000);
        released.countDown();
        for (Thread thread : threads) thread.join();
        System.out.println(threads.length);
        System.err.println("milliseconds: " + (System.nanoTime() - start) / 1_000_000);
    }
}
