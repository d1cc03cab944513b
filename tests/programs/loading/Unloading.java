// vm: -Xmx96m
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntSupplier;

/** A loader goes, with its classes' statics, exactly when nothing uses it. */
public class Unloading {
    public static final CountDownLatch STARTED = new CountDownLatch(1), RESUMED = new CountDownLatch(1);

    public static class Plugin implements IntSupplier {
        static final int[] BALLAST = new int[500_000];

        public int getAsInt() {
            return BALLAST.length;
        }

        public static void waitThenRead() throws InterruptedException {
            STARTED.countDown();
            RESUMED.await();
            System.out.println("running: " + BALLAST.length);
        }

        public static void fail() {
            throw new IllegalStateException();
        }
    }

    public static class User implements IntSupplier {
        public int getAsInt() {
            return new Plugin().getAsInt();
        }
    }

    /** Defines one class, and may borrow the plug-in from a loader that it does not hold on to. */
    static class Loader extends ClassLoader {
        private final String own;
        private final WeakReference<Loader> lender;

        Loader(String own, Loader lender) {
            this.own = "Unloading$" + own;
            this.lender = new WeakReference<>(lender);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.equals(own)) {
                return name.endsWith("Plugin") ? lender.get().loadClass(name) : super.loadClass(name, resolve);
            }
            try (InputStream file = Unloading.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = file.readAllBytes();
                return findLoadedClass(name) instanceof Class<?> loaded ? loaded : defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException failure) {
                throw new ClassNotFoundException(name, failure);
            }
        }

        Class<?> own() throws ClassNotFoundException {
            return Class.forName(own, true, this);
        }

        IntSupplier instance() throws Exception {
            return (IntSupplier) own().getConstructor().newInstance();
        }
    }

    static Object held;
    static WeakReference<Object> watched;

    /** Another thread's stack leaves no stale word on this one. */
    static void elsewhere(Callable<?> work) throws Exception {
        var task = new java.util.concurrent.FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.start();
        thread.join();
        task.get();
    }

    static boolean isUnloaded() throws InterruptedException {
        for (int attempt = 0; attempt < 5 && !watched.refersTo(null); attempt++) {
            System.gc();
            Thread.sleep(10);
        }
        return watched.refersTo(null);
    }

    interface Hold {
        Object of(Loader loader) throws Exception;
    }

    static void check(String name, Hold hold) throws Exception {
        elsewhere(() -> {
            Loader loader = new Loader("Plugin", null);
            watched = new WeakReference<>(loader.own());
            return held = hold.of(loader);
        });
        System.out.print(name + ": " + isUnloaded());
        elsewhere(() -> {
            System.out.print(held instanceof IntSupplier supplier ? " " + supplier.getAsInt() : "");
            return held = null;
        });
        System.out.println(" " + isUnloaded());
    }

    public static void main(String[] arguments) throws Exception {
        check("nothing", loader -> null);
        check("loader", loader -> loader);
        check("class", Loader::own);
        check("instance", Loader::instance);
        check("array", loader -> Array.newInstance(loader.own(), 0));
        check("user", loader -> {
            IntSupplier user = new Loader("User", loader).instance();
            user.getAsInt();
            return user;
        });

        Thread runner = Thread.ofVirtual().start(() -> {
            try {
                new Loader("Plugin", null).own().getMethod("waitThenRead").invoke(null);
            } catch (ReflectiveOperationException failure) {
                throw new AssertionError(failure);
            }
        });
        STARTED.await();
        System.gc();
        RESUMED.countDown();
        runner.join();

        elsewhere(() -> {
            try {
                return new Loader("Plugin", null).own().getMethod("fail").invoke(null);
            } catch (java.lang.reflect.InvocationTargetException failure) {
                return held = failure.getCause();
            }
        });
        System.gc();
        System.out.println("trace: " + ((Throwable) held).getStackTrace()[0]);

        long total = 0;
        for (int count = 0; count < 200; count++) total += new Loader("Plugin", null).instance().getAsInt();
        System.out.println("four times the heap: " + total);
    }
}
