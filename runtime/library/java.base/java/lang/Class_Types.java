package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Assertions;
import cezve.runtime.Classes;
import cezve.runtime.Fold;
import cezve.runtime.Linking;
import cezve.runtime.World;

/** The natives of {@code Class} that concern types and names. */
public final class Class_Types {
    @Added
    private int typeId;

    /** These two hold the static fields. */
    @Added
    private Object[] staticReferences;

    @Added
    private long[] staticValues;

    /** What each later use of a class whose initialiser has failed gives as its cause. */
    @Added
    public Error initialisationError;

    private transient String name;

    @Added
    public static Class_Types of(Class<?> type) {
        return (Class_Types) (Object) type;
    }

    @Added
    private Class<?> self() {
        return (Class<?>) (Object) this;
    }

    private static Class<?> forName0(String name, boolean initialize, ClassLoader loader, Class<?> caller)
            throws ClassNotFoundException {
        Class<?> found = name.indexOf('/') < 0 ? Linking.load(name, loader) : null;
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        if (initialize) {
            Linking.initialise(found);
        }
        return found;
    }

    @Fold
    static Class<?> getPrimitiveClass(String name) {
        return Linking.primitive(name.equals("boolean") ? 'Z' : name.equals("long") ? 'J' : (char) (name.charAt(0) - 'a' + 'A'));
    }

    public boolean isInstance(Object object) {
        return object != null && isAssignableFrom(object.getClass());
    }

    public boolean isAssignableFrom(Class<?> type) {
        return type == self() || Classes.isSubtype(java.util.Objects.requireNonNull(type), self());
    }

    private String initClassName() {
        return name = Classes.name(self()).intern();
    }

    public Class<?> getSuperclass() {
        return Classes.superclass(self());
    }

    public boolean isHidden() {
        return Classes.isHidden(self());
    }

    /** Reads of a class's assertion flag ask again at run time, so the build's answer does not count. */
    private static boolean desiredAssertionStatus0(Class<?> type) {
        return !World.isBuilding() && !Assertions.areDisabled(type);
    }

    private Class<?>[] getInterfaces0() {
        return Linking.interfaces(self());
    }
}
