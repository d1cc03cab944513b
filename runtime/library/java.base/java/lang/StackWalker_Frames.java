package java.lang;

import cezve.runtime.Added;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The frames are captured at once, where the JVM would fetch them in batches. */
final class StackWalker_Frames {
    /** Nearly always enough to find a caller. */
    private static final int FEW = 8;

    public <T> T walk(Function<? super Stream<StackFrame>, ? extends T> function) {
        Objects.requireNonNull(function);
        FrameSpliterator frames = FrameSpliterator.of((StackWalker) (Object) this);
        try {
            return function.apply(StreamSupport.stream(frames, false));
        } finally {
            frames.isClosed = true;
        }
    }

    public void forEach(Consumer<? super StackFrame> action) {
        FrameSpliterator.of((StackWalker) (Object) this).forEachRemaining(Objects.requireNonNull(action));
    }

    public Class<?> getCallerClass() {
        if (!((StackWalker) (Object) this).hasOption(Option.RETAIN_CLASS_REFERENCE)) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        Class<?> caller = callerAmong(FEW);
        if (caller == null && (caller = callerAmong(Integer.MAX_VALUE)) == null) {
            throw new IllegalCallerException("no caller frame");
        }
        return caller;
    }

    @Added
    private Class<?> callerAmong(int limit) {
        FrameSpliterator frames = new FrameSpliterator((StackWalker) (Object) this, false, false, limit);
        int seen = 0;
        for (WalkedFrame frame; (frame = frames.next()) != null; ) {
            if (!frame.type.getPackageName().equals("java.lang.invoke") && ++seen == 2) {
                return frame.type;
            }
        }
        return null;
    }
}
