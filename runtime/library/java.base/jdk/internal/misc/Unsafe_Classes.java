package jdk.internal.misc;

import cezve.runtime.Classes;
import cezve.runtime.Fold;
import cezve.runtime.Instances;
import cezve.runtime.Linking;

final class Unsafe_Classes {
    @Fold
    public long objectFieldOffset(Class<?> type, String name) {
        long offset = Linking.fieldOffset(java.util.Objects.requireNonNull(type), java.util.Objects.requireNonNull(name));
        if (offset < 0) {
            throw new InternalError(name);
        }
        return offset;
    }

    public Object allocateInstance(Class<?> type) throws InstantiationException {
        if (type.isPrimitive() || java.lang.reflect.Modifier.isAbstract(type.getModifiers()) || type == Class.class) {
            throw new InstantiationException(type.getName());
        }
        return Instances.allocate(type);
    }

    private boolean shouldBeInitialized0(Class<?> type) {
        return !Classes.isInitialised(type);
    }

    private void ensureClassInitialized0(Class<?> type) {
        Linking.initialise(type);
    }
}
