import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Whether the compiler or the program runs a static initialiser, the program must not be able to tell. */
public class InitialiserTiming {
    static int counter;

    static class Registry {
        static final List<String> NAMES = new ArrayList<>();
        static final int[] SLOTS = {1, 2, 3};
        static final AtomicInteger NEXT = new AtomicInteger();
        static final Map<String, Integer> TABLE = new ConcurrentHashMap<>(Map.of("a", 1));
        static final Box BOX = new Box();
    }

    static class Box implements Cloneable {
        int value = 1;

        Box copy() {
            try {
                return (Box) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static class ReadsStatic { static final int SEEN = counter; }
    static class WritesStatic { static final int ID = ++counter; }
    static class ReadsList { static final int SEEN = Registry.NAMES.size(); }
    static class WritesList { static { Registry.NAMES.add("late"); } static void touch() {} }
    static class ReadsArray { static final int SEEN = Registry.SLOTS[0]; }
    static class CopiesArray { static final int[] SEEN = Arrays.copyOf(Registry.SLOTS, 3); }
    static class ClonesArray { static final int[] SEEN = Registry.SLOTS.clone(); }
    static class ClonesObject { static final Box SEEN = Registry.BOX.copy(); }
    static class TakesNumber { static final int ID = Registry.NEXT.incrementAndGet(); }
    static class ReadsMap { static final Integer SEEN = Registry.TABLE.get("a"); }
    static class ReadsProperty { static final String SEEN = System.getProperty("timing.key", "unset"); }
    static class ReadsLocale { static final String SEEN = String.format("%,.1f", 1234.5); }
    static class ReadsThread { static final String SEEN = Thread.currentThread().getName(); }
    static class KeepsThread { static final Thread SEEN = Thread.currentThread(); }
    static class KeepsTrace { static final Throwable SEEN = new Throwable(); }

    static class SetsLocal {
        static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
        static { LOCAL.set("initialiser"); }
    }

    static class KeepsWeakly {
        static Object strong = new Object();
        static final WeakReference<Object> WEAK = new WeakReference<>(strong);
    }

    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }

    static class Parent { static final Object CHILD = Child.NAME; static final String NAME = String.valueOf(1); }
    static class Child extends Parent { static final String NAME = "child of " + Parent.NAME; }

    static class Fails { static final int VALUE = Integer.parseInt("x"); }
    static class Prints { static { System.out.println("Prints is initialised"); } static final Object VALUE = "v"; }
    static class NeedsPrints { static final Object VALUE = Prints.VALUE; }

    static class Swallows {
        static final String RESULT;

        static {
            String result;
            try {
                result = System.nanoTime() != 0 ? "clock" : "zero";
            } catch (Throwable any) {
                result = "caught";
            }
            RESULT = result;
        }
    }

    static class Slow {
        static final long SUM;

        static {
            long sum = 0;
            for (int i = 0; i < 3_000_000; i++) {
                sum += i % 7;
            }
            SUM = sum;
        }
    }

    enum Colour { RED, GREEN { @Override public String toString() { return "green"; } } }

    static class Pure {
        static final Pattern WORD = Pattern.compile("(\\w+)-(\\d+)");
        static final Map<Colour, String> NAMES = new EnumMap<>(Map.of(Colour.RED, "r"));
        static final Set<Colour> ALL = EnumSet.allOf(Colour.class);
        static final Map<Object, String> BY_IDENTITY = new IdentityHashMap<>();
        static final Object KEY = new Object();
        static final BigInteger LARGE = BigInteger.TEN.pow(30);
        static final Supplier<String> LAMBDA = () -> "lambda " + counter;
        static final String BUILT = new StringBuilder("in").append("terned").toString().intern();
        static { BY_IDENTITY.put(KEY, "key"); BY_IDENTITY.put(Colour.class, "class"); }
    }

    static String inThread(Supplier<Object> body) throws InterruptedException {
        Object[] result = new Object[1];
        Thread thread = new Thread(() -> result[0] = body.get(), "other");
        thread.start();
        thread.join();
        return String.valueOf(result[0]);
    }

    public static void main(String[] args) throws Exception {
        counter = 5;
        System.out.println(ReadsStatic.SEEN + " " + WritesStatic.ID + " " + counter);
        Registry.NAMES.add("early");
        Registry.SLOTS[0] = 9;
        Registry.NEXT.set(40);
        Registry.TABLE.put("a", 2);
        Registry.BOX.value = 7;
        System.out.println(ReadsList.SEEN + " " + Registry.NAMES);
        WritesList.touch();
        System.out.println(Registry.NAMES + " " + ReadsArray.SEEN + " " + CopiesArray.SEEN[0] + " " + ClonesArray.SEEN[0]);
        System.out.println(ClonesObject.SEEN.value + " " + TakesNumber.ID + " " + ReadsMap.SEEN);
        System.setProperty("timing.key", "set");
        Locale.setDefault(Locale.GERMANY);
        System.out.println(ReadsProperty.SEEN + " " + ReadsLocale.SEEN);
        System.out.println(inThread(() -> ReadsThread.SEEN) + " " + inThread(() -> KeepsThread.SEEN.getName()));
        System.out.println(inThread(() -> SetsLocal.LOCAL.get()) + " " + SetsLocal.LOCAL.get());
        System.out.println(Arrays.toString(KeepsTrace.SEEN.getStackTrace()));
        KeepsWeakly.strong = null;
        System.gc();
        System.out.println("cleared: " + KeepsWeakly.WEAK.refersTo(null));
        System.out.println(Pong.value + " " + Ping.value + " " + Child.NAME + " " + Parent.CHILD);
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                System.out.println(Fails.VALUE);
            } catch (LinkageError error) {
                System.out.println(error + " / " + error.getCause());
            }
        }
        System.out.println("before");
        System.out.println(NeedsPrints.VALUE + " " + Swallows.RESULT + " " + Slow.SUM);
        System.out.println(Pure.WORD.matcher("a-1").matches() + " " + Pure.NAMES + " " + Pure.ALL + " " + Pure.LARGE);
        System.out.println(Pure.BY_IDENTITY.get(Pure.KEY) + " " + Pure.BY_IDENTITY.get(Colour.class));
        System.out.println(Pure.LAMBDA.get() + " " + (Pure.BUILT == "interned"));
    }
}
