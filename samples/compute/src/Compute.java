package sample;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Times heap sort and an FFT in Java, in C through JNI, and in injected C. The arguments say which. */
public class Compute {
    static class Jni {
        static {
            System.loadLibrary("compute");
        }

        static native void sort(int[] values);

        static native void transform(double[] points);
    }

    static class Injected {
        static native void sort(int[] values);

        static native void transform(double[] points);
    }

    static void sort(int[] values) {
        for (int start = values.length / 2, end = values.length; end > 1; ) {
            int value;
            if (start > 0) {
                value = values[--start];
            } else {
                value = values[--end];
                values[end] = values[0];
            }
            int hole = start;
            for (int child; (child = 2 * hole + 1) < end; hole = child) {
                if (child + 1 < end && values[child + 1] > values[child]) {
                    child++;
                }
                if (values[child] <= value) {
                    break;
                }
                values[hole] = values[child];
            }
            values[hole] = value;
        }
    }

    /** Each point is a real part and an imaginary one. The result is in bit-reversed order. */
    static void transform(double[] points) {
        double stepReal = -1, stepImaginary = 0;
        double[] steps = new double[64];
        for (int level = 0; 2 << level < points.length; level++) {
            steps[2 * level] = stepReal;
            steps[2 * level + 1] = stepImaginary;
            stepImaginary = -Math.sqrt((1 - stepReal) / 2);
            stepReal = Math.sqrt((1 + stepReal) / 2);
        }
        for (int half = points.length / 2, level = Integer.numberOfTrailingZeros(half) - 1; half >= 2; half /= 2, level--) {
            for (int start = 0; start < points.length; start += 2 * half) {
                double real = 1, imaginary = 0;
                for (int low = start, high = start + half; low < start + half; low += 2, high += 2) {
                    double x = points[low] - points[high], y = points[low + 1] - points[high + 1];
                    points[low] += points[high];
                    points[low + 1] += points[high + 1];
                    points[high] = x * real - y * imaginary;
                    points[high + 1] = x * imaginary + y * real;
                    double next = real * steps[2 * level] - imaginary * steps[2 * level + 1];
                    imaginary = real * steps[2 * level + 1] + imaginary * steps[2 * level];
                    real = next;
                }
            }
        }
    }

    /** Prints the best time of one call, over batches that take a second in all, and gives a result. */
    static <T> T time(String title, int size, Supplier<T> input, Consumer<T> work) {
        double best = Double.MAX_VALUE;
        int count = Math.max(1, (1 << 14) / size);
        T last = null;
        for (long end = System.nanoTime() + 1_000_000_000; System.nanoTime() < end; ) {
            var batch = Stream.generate(input).limit(count).toList();
            long start = System.nanoTime();
            batch.forEach(work);
            best = Math.min(best, (System.nanoTime() - start) / 1e3 / count);
            last = batch.getLast();
        }
        System.out.printf("%-20s %8d %12.3f us", title, size, best);
        return last;
    }

    public static void main(String[] ways) {
        for (String way : ways) {
            for (int size : new int[] {1 << 4, 1 << 10, 1 << 18}) {
                int[] values = new Random(1).ints(size).toArray();
                int[] sorted = time("heap sort, " + way, size, values::clone, switch (way) {
                    case "jni" -> Jni::sort;
                    case "injected" -> Injected::sort;
                    default -> Compute::sort;
                });
                System.out.printf("   checksum %08x%n", Arrays.hashCode(sorted));
                double[] points = new Random(1).doubles(2L * size).toArray();
                double[] spectrum = time("FFT, " + way, size, points::clone, switch (way) {
                    case "jni" -> Jni::transform;
                    case "injected" -> Injected::transform;
                    default -> Compute::transform;
                });
                System.out.printf("   checksum %08x%n", Arrays.hashCode(spectrum));
            }
        }
    }
}
