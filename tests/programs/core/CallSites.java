import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Each shape of lambda, concatenation, record method and pattern switch that the class linker writes out itself. */
public class CallSites {
    interface Marker {}
    interface Source<T> { T get(); }
    interface TextSource { String get(); }
    interface Both extends Source<String>, TextSource {}
    interface Wide { double apply(byte a, long b, float c, char d, double e, short f, boolean g, int h, Object i); }

    interface Greeter {
        private String secret() { return "private"; }
        default Supplier<String> greeting() { return this::secret; }
        static String shout(String text) { return text + "!"; }
    }

    static class Base { String name() { return "base"; } }

    static class Derived extends Base {
        @Override String name() { return "derived"; }
        Supplier<String> inherited() { return super::name; }
    }

    record Empty() {}
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, List<Integer> list) {}
    record Ünï(String ключ) {}
    sealed interface Token permits Kind, Word {}
    enum Kind implements Token { OPEN, CLOSE }
    record Word(String text) implements Token {}

    static long widen(long value) { return value + 1; }
    static String all(Object... values) { return Arrays.toString(values); }

    static String describe(Token token) {
        return switch (token) {
            case Kind.OPEN -> "open";
            case Kind other -> "kind " + other;
            case Word(String text) when text.isEmpty() -> "nothing";
            case Word word -> "word " + word.text();
        };
    }

    static String classify(Object value) {
        return switch (value) {
            case null -> "null";
            case Integer number when number > 9 -> "large";
            case int[] numbers -> "ints " + numbers.length;
            case CharSequence text -> "text " + text.length();
            default -> "other";
        };
    }

    static void attempt(Runnable body) {
        try {
            body.run();
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName());
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void lambdas() {
        Function<Integer, Long> boxing = CallSites::widen;
        IntFunction<Object> widening = CallSites::widen;
        ToDoubleFunction<Character> unboxing = Character::charValue;
        BiFunction<String, Integer, String> varargs = CallSites::all;
        IntFunction<int[][]> array = int[][]::new;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        Consumer<List<String>> dropsResult = List::size;
        System.out.println(boxing.apply(1) + " " + widening.apply(2) + " " + unboxing.applyAsDouble('a') + " "
                + varargs.apply("v", 3) + " " + array.apply(4).length + " " + constructor.apply("ab").reverse());
        dropsResult.accept(List.of());
        Both both = () -> "both";
        System.out.println(((Source<String>) both).get() + ((TextSource) both).get());
        Object marked = (Runnable & Marker & Serializable) () -> {};
        System.out.println((marked instanceof Marker) + " " + (marked instanceof Serializable));
        long captured = 1L << 40;
        float scale = 0.5f;
        Wide wide = (a, b, c, d, e, f, g, h, i) -> (a + b + c + d + e + f + (g ? h : 0) + i.hashCode() + captured) * scale;
        System.out.println(wide.apply((byte) -1, 2, 3.5f, 'x', 5.25, (short) -6, true, 8, "i"));
        System.out.println(new Greeter() {}.greeting().get() + " " + new Derived().inherited().get() + " "
                + ((UnaryOperator<String>) Greeter::shout).apply("hi") + " " + ((Function<Base, String>) Base::name).apply(new Derived()));
        attempt(() -> ((Function) boxing).apply("text"));
        attempt(() -> boxing.apply(null));
        attempt(() -> ((Function<Base, String>) Base::name).apply(null));
        Supplier<Runnable> site = () -> () -> {};
        System.out.println((site.get() == site.get()) + " " + site.getClass().isHidden() + " " + site.getClass().isSynthetic());
    }

    static void concatenation() {
        Object silent = new Object() { @Override public String toString() { return null; } };
        String none = null;
        char wide = '\u20ac';
        byte small = -7;
        System.out.println(none + silent + (Object) null + small + true + Long.MIN_VALUE * small + 1e10f * small + 0.1 * small);
        String mixed = "\u0001a\u0002" + small + "é" + wide + "\ud800" + none;
        System.out.println(mixed.chars().boxed().toList());
        System.out.println(("" + none).length() + " " + ((small + "\u00ff").equals("-7ÿ")) + " " + (wide + "").hashCode());
    }

    static void records() {
        All all = new All(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, Float.NaN, -0.0, null, List.of(1));
        All same = new All(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, Float.NaN, -0.0, null, List.of(1));
        All other = new All(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, Float.NaN, 0.0, null, List.of(1));
        System.out.println(all + " " + all.hashCode() + " " + all.equals(same) + all.equals(other) + all.equals(null));
        System.out.println(new Empty() + " " + new Empty().hashCode() + " " + new Empty().equals(new Empty()));
        System.out.println(new Ünï("я").toString().chars().sum());
    }

    public static void main(String[] args) {
        lambdas();
        concatenation();
        records();
        for (Token token : List.of(Kind.OPEN, Kind.CLOSE, new Word(""), new Word("w"))) {
            System.out.println(describe(token));
        }
        for (Object value : Arrays.asList(null, 10, 9, new int[2], new StringBuilder("abc"))) {
            System.out.println(classify(value));
        }
    }
}
