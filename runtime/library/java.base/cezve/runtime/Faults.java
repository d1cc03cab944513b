package cezve.runtime;

/** The exceptions that the runtime and compiled code raise, with HotSpot's messages. */
public final class Faults {
    /** In the order of the runtime's {@code Fault}. */
    private static final int NULL_POINTER = 0, INDEX = 1, DIVIDE_BY_ZERO = 2, CLASS_CAST = 3, ARRAY_STORE = 4,
            NEGATIVE_ARRAY_SIZE = 5, OUT_OF_MEMORY = 6, ARRAY_TOO_LARGE = 7, STACK_OVERFLOW = 8, NOT_OWNER = 9,
            INITIALISER_FAILED = 10, ERRONEOUS = 11;

    private Faults() {}

    private static Throwable create(int fault, Object first, Object second, int x, int y) {
        Class<?> type = (Class<?>) first;
        return switch (fault) {
            case NULL_POINTER -> new NullPointerException();
            case INDEX -> new ArrayIndexOutOfBoundsException("Index " + x + " out of bounds for length " + y);
            case DIVIDE_BY_ZERO -> new ArithmeticException("/ by zero");
            case CLASS_CAST -> new ClassCastException(castMessage(type, (Class<?>) second));
            case ARRAY_STORE -> new ArrayStoreException(type.getName());
            case NEGATIVE_ARRAY_SIZE -> new NegativeArraySizeException(Integer.toString(x));
            case OUT_OF_MEMORY -> new OutOfMemoryError("Java heap space");
            case ARRAY_TOO_LARGE -> new OutOfMemoryError("Requested array size exceeds VM limit");
            case STACK_OVERFLOW -> new StackOverflowError();
            case NOT_OWNER -> new IllegalMonitorStateException("current thread is not owner");
            case INITIALISER_FAILED -> initialiserFailed(type, (Throwable) second);
            case ERRONEOUS -> new NoClassDefFoundError("Could not initialize class " + type.getName())
                    .initCause(Class_Types.of(type).initialisationError);
            default -> new InternalError();
        };
    }

    private static Throwable initialiserFailed(Class<?> type, Throwable thrown) {
        String detail = thrown.getMessage() == null ? "" : ": " + thrown.getMessage();
        Error record = new ExceptionInInitializerError("Exception " + thrown.getClass().getName() + detail
                + " [in thread \"" + Thread.currentThread().getName() + "\"]");
        record.setStackTrace(thrown.getStackTrace());
        Class_Types.of(type).initialisationError = record;
        return thrown instanceof Error ? thrown : new ExceptionInInitializerError(thrown);
    }

    private static String castMessage(Class<?> from, Class<?> to) {
        String places = from.getModule() == to.getModule()
                ? from.getName() + " and " + to.getName() + " are in " + place(from)
                : from.getName() + " is in " + place(from) + "; " + to.getName() + " is in " + place(to);
        return "class " + from.getName() + " cannot be cast to class " + to.getName() + " (" + places + ")";
    }

    private static String place(Class<?> type) {
        Module module = type.getModule();
        ClassLoader loader = type.getClassLoader();
        return (module.isNamed() ? "module " + module.getName() : "unnamed module") + " of loader "
                + (loader == null ? "'bootstrap'" : ClassLoader_Linking.of(loader).nameAndId);
    }

    /** Why {@code System.arraycopy} has not copied everything. */
    public static RuntimeException ofCopy(Object from, int start, Object to, int place, int count) {
        if (from == null || to == null) {
            return new NullPointerException();
        }
        Class<?> source = from.getClass().getComponentType();
        Class<?> target = to.getClass().getComponentType();
        if (source == null || target == null) {
            String which = source == null ? "source type " + from.getClass().getName() : "destination type " + to.getClass().getName();
            return new ArrayStoreException("arraycopy: " + which + " is not an array");
        }
        if (source != target && (source.isPrimitive() || target.isPrimitive())) {
            return new ArrayStoreException("arraycopy: type mismatch: can not copy " + kind(source) + "[] into " + kind(target) + "[]");
        }
        String range = start < 0 ? outside("source", start, from)
                : place < 0 ? outside("destination", place, to)
                : count < 0 ? "length " + count + " is negative"
                : count > Instances.length(from) - start ? outside("last source", (long) start + count, from)
                : count > Instances.length(to) - place ? outside("last destination", (long) place + count, to)
                : null;
        if (range != null) {
            return new ArrayIndexOutOfBoundsException("arraycopy: " + range);
        }
        return new ArrayStoreException(source.isAssignableFrom(target)
                ? "arraycopy: element type mismatch: can not cast one of the elements of " + source.getTypeName()
                        + "[] to the type of the destination array, " + target.getTypeName()
                : "arraycopy: type mismatch: can not copy " + source.getName() + "[] into " + target.getName() + "[]");
    }

    private static String kind(Class<?> component) {
        return component.isPrimitive() ? component.getName() : "object array";
    }

    private static String outside(String which, long index, Object array) {
        return which + " index " + index + " out of bounds for " + kind(array.getClass().getComponentType()) + "["
                + Instances.length(array) + "]";
    }
}
