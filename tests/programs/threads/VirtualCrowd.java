import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.*;

/** More virtual threads wait in monitors than keep their stacks in memory, and all their frames survive collections. */
public class VirtualCrowd {
    static final int COUNT = 6000;
    static final CountDownLatch waiting = new CountDownLatch(COUNT);
    static final AtomicLong total = new AtomicLong();
    static int turn;

    static final class Gate {
        boolean isOpen;

        synchronized void pass() throws InterruptedException {
            waiting.countDown();
            while (!isOpen) wait();
        }

        synchronized void open() {
            isOpen = true;
            notify();
        }
    }

    static long descend(Gate gate, int id, int depth) throws InterruptedException {
        String text = id + "/" + depth;
        if (depth == 0) gate.pass();
        return (depth == 0 ? 0 : descend(gate, id, depth - 1)) + text.hashCode();
    }

    static int overflow(int depth) { return overflow(depth + 1) + 1; }

    static Thread start(java.util.concurrent.Callable<?> task) {
        return Thread.startVirtualThread(() -> {
            try { task.call(); } catch (Exception e) { throw new AssertionError(e); }
        });
    }

    public static void main(String[] args) throws Exception {
        List<Gate> gates = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        for (int index = 0; index < COUNT; index++) {
            int id = index;
            Gate gate = new Gate();
            gates.add(gate);
            threads.add(start(() -> total.addAndGet(descend(gate, id, id % 4))));
        }
        waiting.await();
        System.gc();
        while (threads.get(3).getState() != Thread.State.WAITING) Thread.sleep(1);
        System.out.println(Arrays.stream(threads.get(3).getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("VirtualCrowd") && !frame.getMethodName().contains("lambda"))
                .map(StackTraceElement::getMethodName).toList());
        gates.forEach(Gate::open);
        for (Thread thread : threads) thread.join();
        System.out.println("total: " + total);

        threads.clear();
        for (int index = 0; index < 8; index++) {
            int seat = index;
            threads.add(start(() -> {
                for (int round = 0; round < 100; round++) {
                    synchronized (gates) {
                        while (turn % 8 != seat) gates.wait();
                        turn++;
                        gates.notifyAll();
                    }
                }
                return null;
            }));
        }
        for (Thread thread : threads) thread.join();
        System.out.println("turns: " + turn);

        start(() -> {
            try { return overflow(0); } catch (StackOverflowError e) { System.out.println("overflow is caught"); return 0; }
        }).join();
    }
}
