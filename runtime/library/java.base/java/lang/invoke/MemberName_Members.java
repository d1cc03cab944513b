package java.lang.invoke;

import cezve.runtime.Added;
import cezve.runtime.Target;

/** What the JVM would fill in. */
final class MemberName_Members {
    Class<?> clazz;
    String name;
    Object type;
    int flags;

    /** In the fields or the methods of the class. */
    @Added
    int slot;

    /** Null for a field. */
    @Added
    Target target;
}
