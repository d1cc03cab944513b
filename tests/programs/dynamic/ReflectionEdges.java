import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

public class ReflectionEdges {
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Marked {
        double value() default 1.5;
    }

    sealed interface Shape permits Circle, Square {}

    record Circle(@Marked(2) double radius) implements Shape {}

    record Square(List<@Marked String> names) implements Shape {}

    static class Fields {
        static final long FIXED = 1;
        static char letter = 'x';
        volatile short small = -3;
        final float real = 0.5f;
        String text;
    }

    static String many(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o, int last) {
        return "" + z + b + (int) c + s + i + j + f + d + o + last;
    }

    static void show(String title, Callable<Object> action) {
        try {
            System.out.println(title + ": " + Arrays.deepToString(new Object[] {action.call()}));
        } catch (Throwable thrown) {
            System.out.println(title + ": " + (thrown instanceof NullPointerException ? "null pointer" : thrown));
        }
    }

    static void change(String title, Field field, Object target, Object value) {
        show(title, () -> {
            field.set(target, value);
            return field.get(target);
        });
    }

    public static void main(String[] arguments) throws Throwable {
        calls();
        fields();
        arrays();
        classes();
        handles();
    }

    static void calls() throws Exception {
        Method many = Arrays.stream(ReflectionEdges.class.getDeclaredMethods()).filter(m -> m.getName().equals("many")).findAny().get();
        show("exact", () -> many.invoke(null, true, (byte) -1, '\uffff', (short) -2, -3, -4L, -5f, -6d, null, 7));
        show("widened", () -> many.invoke(null, false, (byte) 1, 'a', (byte) -2, 'c', -4, -5L, -6f, "o", (short) -7));
        show("narrowed", () -> many.invoke(null, false, 1, 'a', 2, 3, 4, 5, 6, 7, 8));
        show("count", () -> many.invoke(null, 1));
        Method length = CharSequence.class.getMethod("length");
        show("interface", () -> length.invoke("abc") + " " + length.invoke(new StringBuilder("z")));
        show("receiver", () -> length.invoke(1));
        show("no receiver", () -> length.invoke(null));
        show("caller", () -> ((MethodHandles.Lookup) MethodHandles.class.getMethod("lookup").invoke(null)).lookupClass());
        show("by name", () -> Class.class.getMethod("forName", String.class).invoke(null, "ReflectionEdges$Fields"));
        show("closed", () -> String.class.getDeclaredField("value").trySetAccessible());
        show("checked once", () -> length.isAccessible() + " " + length.trySetAccessible() + " " + length.isAccessible());
        show("abstract", () -> Number.class.getConstructor().newInstance());
        show("parameters", () -> Circle.class.getDeclaredConstructors()[0].getParameters());
    }

    static void fields() throws Exception {
        Fields fields = new Fields();
        Field small = Fields.class.getDeclaredField("small");
        Field real = Fields.class.getDeclaredField("real");
        Field fixed = Fields.class.getDeclaredField("FIXED");
        show("widen", () -> small.getDouble(fields) + " " + Fields.class.getDeclaredField("letter").getLong(null));
        show("narrow", () -> small.getByte(fields));
        show("other", () -> small.get("text"));
        change("byte", small, fields, (byte) -9);
        change("int", small, fields, 9);
        change("null", small, fields, null);
        change("final", real, fields, 2);
        real.setAccessible(true);
        fixed.setAccessible(true);
        change("opened", real, fields, 2);
        change("constant", fixed, null, 2L);
        change("text", Fields.class.getDeclaredField("text"), fields, 1);
        Field radius = Circle.class.getDeclaredField("radius");
        radius.setAccessible(true);
        change("record", radius, new Circle(1), 2.0);
    }

    static void arrays() {
        show("nested", () -> Array.newInstance(int[].class, 2, 1));
        show("negative", () -> Array.newInstance(int.class, 0, -1));
        show("widen", () -> Array.getFloat(new char[] {'a'}, 0));
        show("narrow", () -> Array.getInt(new long[1], 0));
        show("not an array", () -> Array.getLength(""));
        show("objects", () -> Array.getInt(new Integer[1], 0));
        show("set", () -> {
            double[] reals = new double[2];
            Array.set(reals, 0, 3);
            Array.setFloat(reals, 1, 0.25f);
            return reals;
        });
        show("store", () -> {
            Array.set(new String[1], 0, 1);
            return null;
        });
    }

    static void classes() {
        class Local {}
        show("enclosing", () -> Local.class.getEnclosingMethod() + " " + Local.class.getDeclaringClass());
        show("permitted", Shape.class::getPermittedSubclasses);
        show("nest", () -> Arrays.stream(Circle.class.getNestMembers()).map(Class::getName).sorted().toList());
        show("members", () -> Arrays.stream(ReflectionEdges.class.getDeclaredClasses()).map(Class::getName).sorted().toList());
        show("component", () -> Circle.class.getRecordComponents()[0].getAnnotatedType());
        show("argument", () -> Square.class.getRecordComponents()[0].getAccessor().getAnnotatedReturnType());
        show("flags", () -> List.of(int.class.accessFlags(), Fields[].class.accessFlags(), Shape.class.accessFlags()));
        show("array", () -> int[].class.getDeclaredMethods().length + " " + int[].class.getMethods().length);
        show("patched", () -> Arrays.stream(Object.class.getDeclaredMethods()).map(Method::toString).sorted().toList());
    }

    static CallSite constant(MethodHandles.Lookup lookup, MethodType type) throws Exception {
        MethodHandle parse = lookup.findStatic(Integer.class, "parseInt", MethodType.methodType(int.class, String.class));
        return LambdaMetafactory.metafactory(lookup, "apply", type, MethodType.genericMethodType(1), parse, parse.type().wrap());
    }

    @SuppressWarnings("unchecked")
    static void handles() throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        var parse = (Function<String, Integer>) constant(lookup, MethodType.methodType(Function.class)).getTarget().invoke();
        show("metafactory", () -> parse.apply("41") + 1);
        MethodHandle size = lookup.findVirtual(List.class, "size", MethodType.methodType(int.class));
        show("revealed", () -> lookup.revealDirect(size) + " " + MethodHandles.reflectAs(Method.class, size));
        show("proxy", () -> MethodHandleProxies.asInterfaceInstance(ToIntFunction.class, size).applyAsInt(List.of(1, 2)));
        show("absent", () -> lookup.findStatic(List.class, "absent", MethodType.methodType(void.class)));
        show("not static", () -> lookup.findStatic(String.class, "length", MethodType.methodType(int.class)));
        VarHandle small = lookup.findVarHandle(Fields.class, "small", short.class);
        Fields fields = new Fields();
        show("boxed", () -> small.getAndAdd((Object) fields, (Object) (short) 4) + " " + (long) small.get(fields));
        show("exact", () -> (int) small.withInvokeExactBehavior().get(fields));
        MethodHandle negate = lookup.findStatic(Math.class, "negateExact", MethodType.methodType(int.class, int.class));
        VarHandle negated = MethodHandles.filterValue(MethodHandles.arrayElementVarHandle(int[].class), negate, negate);
        show("filtered", () -> (int) negated.get(new int[] {5}, 0));
        MutableCallSite site = new MutableCallSite(MethodHandles.constant(int.class, 1));
        MethodHandle invoker = site.dynamicInvoker();
        int before = (int) invoker.invokeExact();
        site.setTarget(MethodHandles.constant(int.class, 2));
        System.out.println("call site: " + before + " " + (int) invoker.invokeExact());
        MethodHandle forName = lookup.findStatic(Class.class, "forName", MethodType.methodType(Class.class, String.class));
        System.out.println("sensitive: " + forName.invoke("ReflectionEdges$Circle"));
    }
}
