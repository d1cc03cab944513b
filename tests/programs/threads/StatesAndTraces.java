import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** The state and the stack of another thread, platform or virtual, in each way that it can wait. */
public class StatesAndTraces {
    static final Object LOCK = new Object();
    static volatile boolean isReleased;

    interface Task { void run() throws InterruptedException; }

    static void entering() { synchronized (LOCK) { isReleased = true; } }
    static void waiting() throws InterruptedException { synchronized (LOCK) { while (true) LOCK.wait(); } }
    static void waitingTimed() throws InterruptedException { synchronized (LOCK) { while (true) LOCK.wait(60_000); } }
    static void sleeping() throws InterruptedException { Thread.sleep(60_000); }
    static void parking() { while (!isReleased) LockSupport.park(); }
    static void spinning() { while (!isReleased) {} }

    static Thread start(Thread.Builder builder, Task task) {
        isReleased = false;
        return builder.start(() -> {
            try { task.run(); } catch (InterruptedException e) { System.out.println("  interrupted"); }
        });
    }

    static void await(Thread thread, Thread.State state, String method) throws InterruptedException {
        while (thread.getState() != state
                || Arrays.stream(thread.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals(method))) {
            Thread.sleep(1);
        }
        System.gc();
        System.out.println(method + " is " + state + ", listed: " + Thread.getAllStackTraces().containsKey(thread));
    }

    static void end(Thread thread) throws InterruptedException {
        isReleased = true;
        thread.interrupt();
        thread.join();
        System.out.println("  " + thread.getState() + " with " + thread.getStackTrace().length + " frames");
    }

    static void observe(Thread.Builder builder, Task task, Thread.State state, String method) throws InterruptedException {
        Thread thread = start(builder, task);
        await(thread, state, method);
        end(thread);
    }

    public static void main(String[] args) throws Exception {
        for (Thread.Builder builder : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
            observe(builder, StatesAndTraces::waiting, Thread.State.WAITING, "waiting");
            observe(builder, StatesAndTraces::waitingTimed, Thread.State.TIMED_WAITING, "waitingTimed");
            observe(builder, StatesAndTraces::sleeping, Thread.State.TIMED_WAITING, "sleeping");
            observe(builder, StatesAndTraces::parking, Thread.State.WAITING, "parking");
            observe(builder, StatesAndTraces::spinning, Thread.State.RUNNABLE, "spinning");
            Thread entrant;
            synchronized (LOCK) {
                await(entrant = start(builder, StatesAndTraces::entering), Thread.State.BLOCKED, "entering");
            }
            end(entrant);

            CountDownLatch timedOut = new CountDownLatch(1);
            start(builder, () -> { synchronized (LOCK) { LOCK.wait(5); } timedOut.countDown(); });
            timedOut.await();
        }
    }
}
