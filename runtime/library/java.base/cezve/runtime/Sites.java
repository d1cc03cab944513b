package cezve.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleNatives_Bootstrap;
import java.lang.invoke.MethodType;

/** What the code that the class linker generates for call sites relies on. */
final class Sites {
    private Sites() {}

    static boolean isText(Object value, String label) {
        return label.equals(value);
    }

    static boolean isNumber(Object value, int label) {
        return value instanceof Number number ? number.intValue() == label : value instanceof Character c && c == label;
    }

    static boolean isConstant(Object value, String name) {
        return ((Enum<?>) value).name().equals(name);
    }

    static Object constant(Class<?> caller, MethodHandle bootstrap, String name, Object type, Object[] arguments) {
        return MethodHandleNatives_Bootstrap.linkDynamicConstantImpl(caller, bootstrap, name, (Class<?>) type, arguments);
    }

    static Object callSite(Class<?> caller, MethodHandle bootstrap, String name, Object type, Object[] arguments) {
        return MethodHandleNatives_Bootstrap.callSite(caller, bootstrap, name, (MethodType) type, arguments);
    }
}
