package cezve.runtime;

import java.util.Arrays;

/**
 * New exceptions of the same class as another, which the JDK makes by reflection. Each method gives null if the class
 * or that constructor is not public. In a closed program the compiler replaces a call with a choice among the classes.
 */
public final class Throwables {
    private Throwables() {}

    public static Throwable another(Throwable model) throws ReflectiveOperationException {
        return construct(model, new Class<?>[0]);
    }

    public static Throwable another(Throwable model, Throwable cause) throws ReflectiveOperationException {
        return construct(model, new Class<?>[] {Throwable.class}, cause);
    }

    public static Throwable another(Throwable model, String message) throws ReflectiveOperationException {
        return construct(model, new Class<?>[] {String.class}, message);
    }

    private static Throwable construct(Throwable model, Class<?>[] parameters, Object... arguments)
            throws ReflectiveOperationException {
        for (var constructor : model.getClass().getConstructors()) {
            if (Arrays.equals(constructor.getParameterTypes(), parameters) && constructor.canAccess(null)) {
                return (Throwable) constructor.newInstance(arguments);
            }
        }
        return null;
    }
}
