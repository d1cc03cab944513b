import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Reflection, proxies, handles and serialization. */
public class Reflection {
    static class Counter implements Serializable {
        int step = 1;

        public int add(int value, String text) {
            return value + step + text.length();
        }
    }

    static MethodHandle adder() throws ReflectiveOperationException {
        return MethodHandles.lookup().findVirtual(Counter.class, "add", MethodType.methodType(int.class, int.class, String.class));
    }

    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.timeSizes("invoke", size -> {
            Method add = Counter.class.getDeclaredMethod("add", int.class, String.class);
            Counter counter = new Counter();
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += (Integer) add.invoke(counter, index & 63, "a");
                return sum;
            };
        });
        bench.timeSizes("construct", size -> {
            Constructor<Counter> constructor = Counter.class.getDeclaredConstructor();
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += constructor.newInstance().step;
                return sum;
            };
        });
        bench.timeSizes("field", size -> {
            Field step = Counter.class.getDeclaredField("step");
            Counter counter = new Counter();
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += step.getInt(counter) + (Integer) step.get(counter);
                return sum;
            };
        });
        bench.timeSizes("lookUp", size -> () -> {
            long sum = 0;
            for (int index = 0; index < size; index++) sum += Counter.class.getDeclaredMethod("add", int.class, String.class).getParameterCount();
            return sum;
        });
        bench.timeSizes("proxy", size -> {
            InvocationHandler handler = (proxy, method, arguments) -> (Integer) arguments[0] + 1;
            var next = (IntUnaryOperator) Proxy.newProxyInstance(null, new Class<?>[] {IntUnaryOperator.class}, handler);
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += next.applyAsInt(index & 63);
                return sum;
            };
        });
        bench.timeSizes("exactHandle", size -> {
            MethodHandle add = adder();
            Counter counter = new Counter();
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += (int) add.invokeExact(counter, index, "a");
                return sum;
            };
        });
        bench.timeSizes("looseHandle", size -> {
            MethodHandle add = adder();
            Object counter = new Counter();
            return () -> {
                long sum = 0;
                for (int index = 0; index < size; index++) sum += (Integer) add.invoke(counter, (Object) (index & 63), "a");
                return sum;
            };
        });
        bench.timeSizes("serialize", size -> {
            var list = new ArrayList<Counter>();
            for (int index = 0; index < size / 4; index++) list.add(new Counter());
            return () -> {
                var bytes = new ByteArrayOutputStream();
                try (var out = new ObjectOutputStream(bytes)) {
                    out.writeObject(list);
                }
                return ((List<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()).size();
            };
        });
    }
}
