package java.lang;

import cezve.runtime.Frames;
import cezve.runtime.Members;
import java.lang.StackWalker.Option;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;

/** A frame that a {@code StackWalker} shows. */
final class WalkedFrame implements StackWalker.StackFrame {
    private static final int NATIVE_LINE = -2;

    private final StackWalker walker;
    final Class<?> type;
    private final int slot;
    private final int line;
    private final int bci;

    WalkedFrame(StackWalker walker, int[] numbers, int at) {
        this.walker = walker;
        type = Frames.classOf(numbers[at + Frames.CLASS]);
        slot = numbers[at + Frames.SLOT];
        line = numbers[at + Frames.LINE];
        bci = numbers[at + Frames.BCI];
    }

    private int method() {
        if (walker.hasOption(Option.DROP_METHOD_INFO)) {
            throw new UnsupportedOperationException();
        }
        return slot;
    }

    @Override
    public String getClassName() {
        return type.getName();
    }

    @Override
    public Class<?> getDeclaringClass() {
        if (!walker.hasOption(Option.RETAIN_CLASS_REFERENCE)) {
            throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        }
        return type;
    }

    @Override
    public String getMethodName() {
        return Members.name(type, Members.METHOD, method());
    }

    @Override
    public MethodType getMethodType() {
        return MethodType.methodType(Members.valueType(getDeclaringClass(), Members.METHOD, method()), Members.parameterTypes(type, slot));
    }

    @Override
    public String getDescriptor() {
        return Members.descriptor(getDeclaringClass(), Members.METHOD, method());
    }

    /** Compiled code keeps lines only, and gives zero. */
    @Override
    public int getByteCodeIndex() {
        return isNativeMethod() ? -1 : Math.max(bci, 0);
    }

    @Override
    public String getFileName() {
        method();
        return Members.sourceName(type, Members.SOURCE_FILE);
    }

    @Override
    public int getLineNumber() {
        return isNativeMethod() ? NATIVE_LINE : line == 0 ? -1 : line;
    }

    @Override
    public boolean isNativeMethod() {
        return Modifier.isNative(Members.access(type, Members.METHOD, method()));
    }

    @Override
    public StackTraceElement toStackTraceElement() {
        return StackTraceElement_Traces.of(type, getMethodName(), getFileName(), getLineNumber());
    }

    @Override
    public String toString() {
        return walker.hasOption(Option.DROP_METHOD_INFO) ? getClassName() + " " : toStackTraceElement().toString();
    }
}
