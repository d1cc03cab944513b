package cezve.runtime;

/** What the compiler calls in place of a lookup by name that it has found to fail. */
final class Lookups {
    private Lookups() {}

    static Throwable classNotFound(String name) {
        return new ClassNotFoundException(name);
    }

    static Throwable leftOut(String method) {
        return new UnsupportedOperationException(method.concat(
                " needs the class linker, which --world closed leaves out. Build with --world auto to include it."));
    }
}
