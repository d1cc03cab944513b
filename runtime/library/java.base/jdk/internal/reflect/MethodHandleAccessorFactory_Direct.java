package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Reflection calls machine code and reaches fields directly, with no method handle. */
final class MethodHandleAccessorFactory_Direct {
    static native void ensureClassInitialized(Class<?> type);

    static MethodAccessorImpl newMethodAccessor(Method method, boolean isCallerSensitive) {
        ensureClassInitialized(method.getDeclaringClass());
        return DirectMethodHandleAccessor_Direct.of(method);
    }

    static ConstructorAccessorImpl newConstructorAccessor(Constructor<?> constructor) {
        return newSerializableConstructorAccessor(constructor.getDeclaringClass(), constructor);
    }

    static ConstructorAccessorImpl newSerializableConstructorAccessor(Class<?> type, Constructor<?> constructor) {
        if (!constructor.getDeclaringClass().isAssignableFrom(type)) {
            throw new UnsupportedOperationException(constructor + " not a superclass of " + type.getName());
        }
        ensureClassInitialized(type);
        return DirectConstructorHandleAccessor_Direct.of(type, constructor);
    }

    static FieldAccessorImpl newFieldAccessor(Field field, boolean isReadOnly) {
        ensureClassInitialized(field.getDeclaringClass());
        return new OffsetFieldAccessor(field, isReadOnly);
    }
}
