// vm: -Xmx32m
import java.lang.ref.*;
import java.util.*;

/** What a method has let go of is collected, even while that method is still running. */
public class DeadLocals {
    static void show(String label, Object value) { System.out.println(label + ": " + value); }

    static void collect() throws InterruptedException {
        System.gc();
        Thread.sleep(1);
    }

    static void direct() {
        Object object = new Object();
        Reference<Object> weak = new WeakReference<>(object);
        System.gc();
        show("kept while in use", weak.get() == object);
        object = null;
        System.gc();
        show("cleared", weak.get());
    }

    static void throughHelper() throws InterruptedException {
        Map<Object, String> map = new WeakHashMap<>();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        List<Reference<Object>> phantoms = new ArrayList<>();
        for (int index = 0; index < 3; index++) {
            StringBuilder key = new StringBuilder("key ").append(index);
            map.put(key, "value");
            phantoms.add(new PhantomReference<>(key, queue));
            show("added", key);
        }
        collect();
        for (int index = 0; index < 3; index++) show("enqueued", phantoms.remove(queue.remove(2000)));
        for (int round = 0; round < 500 && !map.isEmpty(); round++) collect();
        show("entries", map.size());
    }

    static void afterExhaustion() {
        for (int round = 0; round < 2; round++) {
            try {
                List<long[]> hoard = new LinkedList<>();
                while (true) hoard.add(new long[500]);
            } catch (OutOfMemoryError e) {
                show("room again", new byte[16 << 20].length);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        direct();
        throughHelper();
        afterExhaustion();
    }
}
