package java.lang;

import cezve.runtime.Frames;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Spliterator;
import java.util.function.Consumer;
import jdk.internal.reflect.ConstructorAccessor;
import jdk.internal.reflect.MethodAccessor;

/** The frames under a call of a {@code StackWalker}. */
final class FrameSpliterator implements Spliterator<StackFrame> {
    private final StackWalker walker;
    private final boolean showsReflection;
    private final int[] numbers;
    private int next;
    boolean isClosed;

    FrameSpliterator(StackWalker walker, boolean showsHidden, boolean showsReflection, int limit) {
        this.walker = walker;
        this.showsReflection = showsReflection;
        numbers = Frames.capture(showsHidden, limit);
        for (; next < numbers.length; next += Frames.SIZE) {
            Class<?> type = Frames.classOf(numbers[next + Frames.CLASS]);
            if (type != FrameSpliterator.class && type != StackWalker.class) {
                break;
            }
        }
    }

    static FrameSpliterator of(StackWalker walker) {
        boolean showsHidden = walker.hasOption(Option.SHOW_HIDDEN_FRAMES);
        return new FrameSpliterator(walker, showsHidden, showsHidden || walker.hasOption(Option.SHOW_REFLECT_FRAMES), Integer.MAX_VALUE);
    }

    /** Null after the last. */
    WalkedFrame next() {
        if (isClosed) {
            throw new IllegalStateException("This stack stream is not valid for walking.");
        }
        while (next < numbers.length) {
            WalkedFrame frame = new WalkedFrame(walker, numbers, next);
            next += Frames.SIZE;
            if (showsReflection || !isReflective(frame.type)) {
                return frame;
            }
        }
        return null;
    }

    private static boolean isReflective(Class<?> type) {
        return type == Method.class || type == Constructor.class || MethodAccessor.class.isAssignableFrom(type)
                || ConstructorAccessor.class.isAssignableFrom(type);
    }

    @Override
    public boolean tryAdvance(Consumer<? super StackFrame> action) {
        WalkedFrame frame = next();
        if (frame != null) {
            action.accept(frame);
        }
        return frame != null;
    }

    @Override
    public Spliterator<StackFrame> trySplit() {
        return null;
    }

    @Override
    public long estimateSize() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED | IMMUTABLE;
    }
}
