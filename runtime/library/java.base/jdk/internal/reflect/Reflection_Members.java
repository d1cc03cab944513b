package jdk.internal.reflect;

import cezve.runtime.Members;
import java.lang.reflect.Declarations;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

final class Reflection_Members {
    public static int getClassAccessFlags(Class<?> type) {
        // A public class can only be nested as public or protected, so this needs no class file.
        if (Modifier.isPublic(type.getModifiers()) && !type.isArray()) {
            return type.getModifiers() & ~Modifier.STATIC;
        }
        return Members.access(type, Members.CLASS, 0);
    }

    public static boolean areNestMates(Class<?> one, Class<?> other) {
        return one.getNestHost() == other.getNestHost();
    }

    /** The JDK parses the method's annotations, which makes a proxy class. */
    public static boolean isCallerSensitive(Method method) {
        int traits = Members.traits(method.getDeclaringClass(), Members.METHOD, Declarations.slotOf(method));
        return (traits & Members.CALLER_SENSITIVE) != 0;
    }
}
