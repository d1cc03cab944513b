import java.util.*;
import java.util.function.*;

/** Every kind of operation, in a class that is defined at run time and run until it has become machine code. */
public class HotPlugins {
    public static class Work implements LongUnaryOperator {
        static final long[] LONGS = {0, 1, -1, 7, -64, 65, 255, 1 << 31, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
        static final double[] REALS = {0, -0.0, 1.5, -2.75, 3e9, -1e30, 1e300, Double.NaN, Double.NEGATIVE_INFINITY};
        static int calls;

        long hash;
        volatile long shared;
        boolean flag;
        byte tiny;
        char letter;
        short small;
        float real;
        Object kept;

        static class Late {
            static int value = ++calls;
        }

        void mix(long value) {
            hash = hash * 1_000_003 + value;
        }

        void mix(double value) {
            mix(Double.doubleToLongBits(value));
        }

        void integers(long x, long y) {
            int a = (int) x, b = (int) y;
            mix(a + b ^ a - b ^ a * b ^ -a ^ (a & b) + (a | b));
            mix((a << b) + (a >> b) * 3 + (a >>> b) * 5);
            mix(x + y ^ x - y ^ x * y ^ -x ^ (x << b) + (x >> b) * 3 + (x >>> b) * 5);
            mix((byte) a + (char) a * 3 + (short) a * 5L);
            mix((a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a == b ? 4 : 0) + (a > 0 ? 8 : 0) + (x > y ? 16 : 0) + (x >= y ? 32 : 0));
            mix((float) a + (double) b + (float) x * (double) y);
            try {
                mix(x / y + x % y);
                mix(a / b + a % b);
            } catch (ArithmeticException zero) {
                mix(zero.getMessage().length());
            }
            mix(switch (a) {
                case -64 -> 1;
                case -1 -> 2;
                case 0, 1 -> 3;
                case 65 -> 4;
                case Integer.MAX_VALUE -> 5;
                default -> 6;
            });
        }

        void reals(double x, double y) {
            float a = (float) x, b = (float) y;
            for (double value : new double[] {x + y, x - y, x * y, x / y, x % y, -x, a + b, a - b, a * b, a / b, a % b, -a}) {
                mix(value);
            }
            mix((int) x + (long) y * 3 + (int) a * 5L + (long) b * 7);
            mix((x < y ? 1 : 0) + (x > y ? 2 : 0) + (x == y ? 4 : 0) + (a <= b ? 8 : 0) + (a >= b ? 16 : 0));
        }

        synchronized void objects(int round) {
            flag = round % 3 == 0;
            tiny -= 77;
            letter -= 777;
            small -= 7777;
            real += 0.3f;
            shared += round;
            mix((flag ? 1 : 0) + tiny + letter + small + real + shared);
            Object[] values = {"text", round, new int[round % 3], new String[] {"a"}, new ArrayList<>(), null, this};
            Object value = kept = values[round % values.length];
            mix((value instanceof Number ? 1 : 0) + (value instanceof List ? 2 : 0) + (value instanceof Object[] ? 4 : 0));
            byte[] bytes = {tiny};
            boolean[] flags = {flag};
            mix(bytes[0] + new char[] {letter}[0] + new short[] {small}[0] + (flags[0] ? 1 : 0) + new int[2][3][1].length);
            try {
                mix(bytes[round % 5 - 3]);
            } catch (IndexOutOfBoundsException outside) {
                mix(outside.getMessage().hashCode());
            }
            try {
                Object[] texts = new CharSequence[1];
                texts[0] = round % 2 == 0 ? value : (Comparable<?>) value;
                synchronized (texts) {
                    mix(((CharSequence) value).length());
                }
            } catch (RuntimeException misfit) {
                mix(misfit.getClass().getName().hashCode() + misfit.getStackTrace()[0].getLineNumber());
            }
            if (round > 200) {
                mix(Late.value);
            }
        }

        static double many(int a, long b, float c, double d, Object e, byte f, long g, double h) {
            return a + b * 3 + c * 5 + d * 7 + e.hashCode() + f * 11 + g * 13 + h * 17;
        }

        static int bottomless(int depth) {
            return bottomless(depth + 1) + 1;
        }

        public long applyAsLong(long rounds) {
            for (int round = 0; round < rounds; round++) {
                integers(LONGS[round % LONGS.length], LONGS[round / LONGS.length % LONGS.length]);
                reals(REALS[round % REALS.length], REALS[round / REALS.length % REALS.length]);
                objects(round);
                mix(many(round, -round, 0.5f, 0.25, "e", tiny, hash >> 40, -1));
            }
            try {
                return bottomless(0);
            } catch (StackOverflowError expected) {
                return hash;
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        ClassLoader loader = new ClassLoader(null) {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                try (var in = HotPlugins.class.getResourceAsStream(name + ".class")) {
                    byte[] bytes = in.readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (java.io.IOException absent) {
                    throw new ClassNotFoundException(name);
                }
            }
        };
        var work = (LongUnaryOperator) loader.loadClass("HotPlugins$Work").getConstructor().newInstance();
        System.out.println(work.applyAsLong(20) + " " + work.applyAsLong(1000));
    }
}
