import java.util.function.LongSupplier;

/** Arguments and results of every kind, in registers and on the stack, between hot code and cold code. */
public class SignatureShapes {
    interface Shape {
        double mixed(boolean z, byte b, float f, char c, double d, short s, Object o, int i, float g, long j, double e);

        float narrow(float a, float b, float c, float d, float e, float f, float g, float h, float i, byte last);

        byte low(long value);

        char unsigned(int value);

        long fails(long a, long b, long c, long d, long e, long f, long g, int divisor);
    }

    static class Plain implements Shape {
        public double mixed(boolean z, byte b, float f, char c, double d, short s, Object o, int i, float g, long j, double e) {
            return (z ? 1 : 2) + b * 3 + f * 5 + c * 7 + d * 11 + s * 13 + o.hashCode() * 17 + i * 19.0 + g * 23 + j * 29.0 + e * 31;
        }

        public float narrow(float a, float b, float c, float d, float e, float f, float g, float h, float i, byte last) {
            return a - b * c + d / e - f + g * h - i + last;
        }

        public byte low(long value) {
            return (byte) value;
        }

        public char unsigned(int value) {
            return (char) value;
        }

        public long fails(long a, long b, long c, long d, long e, long f, long g, int divisor) {
            return (a ^ b * c - d + e * f - g) / divisor;
        }
    }

    /** It calls itself, so no caller can inline all of it. */
    static class Nested extends Plain {
        final Shape inner;

        Nested(Shape inner) {
            this.inner = inner;
        }

        public double mixed(boolean z, byte b, float f, char c, double d, short s, Object o, int i, float g, long j, double e) {
            return inner.mixed(!z, (byte) ~b, g, (char) s, e, (short) c, o, -i, f, ~j, d) - 1;
        }

        public float narrow(float a, float b, float c, float d, float e, float f, float g, float h, float i, byte last) {
            return inner.narrow(i, a, b, c, d, e, f, g, h, (byte) -last) / 2;
        }

        public byte low(long value) {
            return (byte) (inner.low(value >> 3) - 77);
        }

        public char unsigned(int value) {
            return (char) (inner.unsigned(value >> 1) - 77);
        }

        public long fails(long a, long b, long c, long d, long e, long f, long g, int divisor) {
            return inner.fails(g, a, b, c, d, e, f, divisor - 1) + a;
        }
    }

    static long once(Shape shape, int n) {
        long big = n * 0x9e3779b97f4a7c15L;
        long sum = Double.doubleToLongBits(
                shape.mixed(n % 2 == 0, (byte) -n, n / 3f, (char) -n, n / 7.0, (short) -n, "s", -n, -0.5f, big, 1e-3));
        sum = sum * 31 + Float.floatToIntBits(shape.narrow(n, 1.5f, -2, 3, n + 1, 5, 6.25f, -7, 8, (byte) (n * 37)));
        sum = sum * 31 + shape.low(big) + shape.unsigned(-n);
        try {
            return sum + shape.fails(big, -1, 2, Long.MIN_VALUE, 4, big, 6, n % 8);
        } catch (ArithmeticException expected) {
            return ~sum;
        }
    }

    public static void main(String[] args) {
        Shape shape = new Plain();
        for (int depth = 0; depth < 7; depth++) {
            Shape current = shape;
            LongSupplier cold = () -> once(current, 200 + args.length);
            long sum = cold.getAsLong();
            for (int n = 0; n < 300; n++) {
                sum = sum * 7 + once(shape, n);
            }
            System.out.println(sum);
            shape = new Nested(shape);
        }
    }
}
