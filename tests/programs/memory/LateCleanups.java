// vm: -Xmx64m
import java.lang.ref.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Finalizers, interned strings and direct buffers are all released, and the heap's figures follow what is alive. */
@SuppressWarnings("removal")
public class LateCleanups {
    static final int COUNT = 1000, MEGABYTE = 1 << 20;
    static final AtomicInteger finalized = new AtomicInteger();
    /** It never grows and is never copied, since one stale word would keep all that an old array holds. */
    static final List<Phoenix> risen = Collections.synchronizedList(new ArrayList<>(COUNT));
    static Object hoard;

    static class Phoenix {
        final int[] memory = {42};

        @Override
        protected void finalize() {
            finalized.incrementAndGet();
            risen.add(this);
            throw new IllegalStateException("ignored");
        }
    }

    static void show(String label, Object value) { System.out.println(label + ": " + value); }

    static boolean eventually(BooleanSupplier condition) throws InterruptedException {
        for (int round = 0; round < 300 && !condition.getAsBoolean(); round++) {
            System.gc();
            System.runFinalization();
            Thread.sleep(5);
        }
        return condition.getAsBoolean();
    }

    /** A stale word on the stack may keep a few alive. */
    static boolean mostlyCleared(List<Reference<Object>> references) {
        return references.stream().filter(reference -> reference.refersTo(null)).count() > COUNT * 0.9;
    }

    static long used() { return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(); }

    public static void main(String[] args) throws Exception {
        List<Reference<Object>> weak = new ArrayList<>(), phantom = new ArrayList<>(), interned = new ArrayList<>();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        for (int index = 0; index < COUNT; index++) {
            Phoenix phoenix = new Phoenix();
            weak.add(new WeakReference<>(phoenix));
            phantom.add(new PhantomReference<>(phoenix, queue));
            interned.add(new WeakReference<>(("text " + index).intern()));
        }
        show("finalized", eventually(() -> risen.size() > COUNT * 0.9));
        show("weak references are cleared first", mostlyCleared(weak));
        show("phantom references wait", queue.poll());
        show("what rises is intact", IntStream.range(0, risen.size()).allMatch(index -> risen.get(index).memory[0] == 42));
        risen.clear();
        show("then they die", eventually(() -> mostlyCleared(phantom)));
        show("finalized only once", finalized.get() <= COUNT);
        show("interned strings die", eventually(() -> mostlyCleared(interned)));
        String kept = ("kept " + args.length).intern();
        System.gc();
        show("unless they are used", kept == ("kept " + args.length).intern());

        int sum = 0;
        for (int index = 0; index < 40; index++) sum += ByteBuffer.allocateDirect(4 * MEGABYTE).put(7, (byte) 1).get(7);
        show("direct buffers past the limit", sum);

        System.gc();
        long before = used();
        hoard = new byte[20 * MEGABYTE];
        System.gc();
        show("use rises", used() - before > 18 * MEGABYTE);
        show("within the limit", Runtime.getRuntime().totalMemory() <= Runtime.getRuntime().maxMemory());
        hoard = null;
        show("and falls", eventually(() -> used() - before < 10 * MEGABYTE));
    }
}
