package cezve.runtime;

/** What the compiler calls in place of a lookup by name that it has found to fail. */
final class Lookups {
    private static final String ADVICE = " is left out by --world closed. Build with --world auto to include it.";

    private Lookups() {}

    static Throwable classNotFound(String name) {
        return new ClassNotFoundException(name);
    }

    static Throwable noClass(Class<?> caller, String name) {
        return new ClassNotFoundException(name.concat(ADVICE));
    }

    static Throwable noMethod(Class<?> owner, String name) {
        return new NoSuchMethodException(owner.getName().concat(".").concat(name).concat(ADVICE));
    }

    static Throwable noField(Class<?> owner, String name) {
        return new NoSuchFieldException(owner.getName().concat(".").concat(name).concat(ADVICE));
    }

    /** For a question that has no standard way to fail. */
    static Throwable leftOut(String method) {
        return new UnsupportedOperationException("What ".concat(method).concat(" needs").concat(ADVICE));
    }
}
