package java.util.stream;

import cezve.runtime.Added;
import cezve.runtime.Expand;
import java.util.Spliterator;
import java.util.function.Supplier;

/** Streams start out sequential, so that {@code parallel()} is the only way for one to become parallel. */
final class StreamSupport_Parallelism {
    @Expand
    public static <T> Stream<T> stream(Spliterator<T> source, boolean parallel) {
        return inMode(original$stream(source, false), parallel);
    }

    @Expand
    public static <T> Stream<T> stream(
            Supplier<? extends Spliterator<T>> source, int traits, boolean parallel) {
        return inMode(original$stream(source, traits, false), parallel);
    }

    @Expand
    public static IntStream intStream(Spliterator.OfInt source, boolean parallel) {
        return inMode(original$intStream(source, false), parallel);
    }

    @Expand
    public static IntStream intStream(
            Supplier<? extends Spliterator.OfInt> source, int traits, boolean parallel) {
        return inMode(original$intStream(source, traits, false), parallel);
    }

    @Expand
    public static LongStream longStream(Spliterator.OfLong source, boolean parallel) {
        return inMode(original$longStream(source, false), parallel);
    }

    @Expand
    public static LongStream longStream(
            Supplier<? extends Spliterator.OfLong> source, int traits, boolean parallel) {
        return inMode(original$longStream(source, traits, false), parallel);
    }

    @Expand
    public static DoubleStream doubleStream(Spliterator.OfDouble source, boolean parallel) {
        return inMode(original$doubleStream(source, false), parallel);
    }

    @Expand
    public static DoubleStream doubleStream(
            Supplier<? extends Spliterator.OfDouble> source, int traits, boolean parallel) {
        return inMode(original$doubleStream(source, traits, false), parallel);
    }

    @Added
    @Expand
    private static <T, S extends BaseStream<T, S>> S inMode(S stream, boolean parallel) {
        return parallel ? stream.parallel() : stream;
    }

    private static native <T> Stream<T> original$stream(Spliterator<T> source, boolean parallel);

    private static native <T> Stream<T> original$stream(
            Supplier<? extends Spliterator<T>> source, int traits, boolean parallel);

    private static native IntStream original$intStream(Spliterator.OfInt source, boolean parallel);

    private static native IntStream original$intStream(
            Supplier<? extends Spliterator.OfInt> source, int traits, boolean parallel);

    private static native LongStream original$longStream(Spliterator.OfLong source, boolean parallel);

    private static native LongStream original$longStream(
            Supplier<? extends Spliterator.OfLong> source, int traits, boolean parallel);

    private static native DoubleStream original$doubleStream(Spliterator.OfDouble source, boolean parallel);

    private static native DoubleStream original$doubleStream(
            Supplier<? extends Spliterator.OfDouble> source, int traits, boolean parallel);
}
