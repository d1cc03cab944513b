import java.util.concurrent.CountDownLatch;
import sun.misc.Signal;

/** A handler of the program's own runs, and the JDK's handler for SIGTERM runs the hooks and exits with 143. */
public class SignalledShutdown {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        new Thread(() -> {
            try {
                main.join();
                serve();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }).start();
    }

    /** As in a server, the main thread has ended. */
    static void serve() throws InterruptedException {
        CountDownLatch handled = new CountDownLatch(1);
        Signal.handle(new Signal("USR1"), signal -> {
            System.out.println(signal + " is " + signal.getNumber());
            handled.countDown();
        });
        Signal.raise(new Signal("USR1"));
        handled.await();
        for (String name : new String[] {"SEGV", "QUIT", "KILL", "NOSUCH"}) {
            try {
                Signal.handle(new Signal(name), signal -> {});
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the hook runs")));
        Signal.raise(new Signal("TERM"));
        Thread.sleep(60_000);
    }
}
