package java.util;

final class HashMap_Comparable {
    /** The JDK parses generic signatures here, which would bring reflection into every program. */
    static Class<?> comparableClassFor(Object key) {
        return key instanceof Comparable ? Class_Precomputed.comparableClassOf(key) : null;
    }
}
