import java.io.InputStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;

/** The rarer functions, and calls from unusual places. */
public class Corners {
    static int counter = 7;

    static native Executable sameMethod(Executable method);

    static native Field sameField(Field field);

    static native Class<?> define(ClassLoader loader, byte[] bytes);

    static native int call(IntSupplier body);

    static native String describe(Thread thread, Class<?> type, String text);

    static native void rebind(boolean isBound);

    static native int registered();

    static class Defined {}

    static int recurse() {
        return call(Corners::recurse) + 1;
    }

    static void run() throws Exception {
        System.out.println(sameMethod(String.class.getMethod("charAt", int.class)));
        System.out.println(sameMethod(StringBuilder.class.getConstructor(int.class)));
        System.out.println(sameField(Corners.class.getDeclaredField("counter")));
        try (InputStream in = Corners.class.getResourceAsStream("Corners$Defined.class")) {
            ClassLoader loader = new ClassLoader(null) {};
            Class<?> defined = define(loader, in.readAllBytes());
            System.out.println(defined.getName() + " " + (defined.getClassLoader() == loader));
        }
        for (boolean isBound : new boolean[] {true, false, true}) {
            rebind(isBound);
            try {
                System.out.println(registered() + registered());
            } catch (UnsatisfiedLinkError e) {
                System.out.println(e.getMessage());
            }
        }
        // The second call of a native method takes another way than the first.
        for (int round = 0; round < 3; round++) {
            call(() -> {
                System.out.println(Arrays.asList(new Throwable().getStackTrace()).subList(0, 3));
                return 0;
            });
        }
        try {
            recurse();
        } catch (StackOverflowError e) {
            System.out.println("overflow through C");
        }
        Callable<String> task = () -> describe(Thread.currentThread(), int[].class, "\u20ac\0") + call(() -> {
            Thread.yield();
            System.gc();
            return call(() -> counter);
        });
        System.out.println(task.call());
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var result : executor.invokeAll(Arrays.asList(task, task, task))) {
                System.out.println(result.get());
            }
        }
    }
}
