package tour;

import java.util.ArrayList;
import java.util.List;

/** Prints expected.txt, with the natives in native/. */
public class Tour {
    interface Scale {
        double apply(float value, long factor);
    }

    static class Node {
        byte tag;
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }

        String describe() {
            return "node " + value;
        }

        int sum() {
            return value + (next == null ? 0 : next.sum());
        }
    }

    static class Leaf extends Node {
        Leaf() {
            super(1, null);
        }

        @Override
        String describe() {
            return "leaf";
        }
    }

    static int calls;
    static volatile int finalized;
    static volatile Object garbage;
    volatile boolean done;
    Node left = new Node(5, null), right;

    static native void members(Node node, Scale scale, int[] numbers);
    static native void raise(int how);
    static native void missing(int[] numbers);
    static native void keep();
    static native int kept();
    static native void waitForSignal();
    static native void signal();
    native void juggle();

    static void fail() {
        throw new IllegalStateException("from Java");
    }

    static void churn() {
        for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 50_000; i++) {
                garbage = new Node(-1, null);
            }
            System.gc();
        }
    }

    public static void main(String[] arguments) throws Exception {
        int[] numbers = {1, 2};
        members(new Leaf(), (value, factor) -> value * factor, numbers);
        System.out.println(numbers[1] + " " + calls);
        for (int how = 0; how < 4; how++) {
            try {
                raise(how);
                missing(null);
            } catch (RuntimeException | LinkageError e) {
                System.out.println(e);
            }
        }

        // Collections go on while one thread waits in C and others move the only pointer to an object about.
        keep();
        List<Tour> jugglers = List.of(new Tour(), new Tour());
        List<Thread> threads = new ArrayList<>(List.of(new Thread(Tour::waitForSignal)));
        jugglers.forEach(juggler -> threads.add(new Thread(juggler::juggle)));
        threads.forEach(Thread::start);
        churn();
        signal();
        jugglers.forEach(juggler -> juggler.done = true);
        for (Thread thread : threads) {
            thread.join();
        }
        while (finalized == 0) {
            Thread.sleep(1);
        }
        System.out.println(finalized + " " + kept() + " " + jugglers.get(0).left.sum() + " " + jugglers.get(1).left.sum());
    }
}
