package jdk.internal.misc;

import cezve.runtime.Members;
import java.lang.reflect.Declarations;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;

final class Unsafe_Members {
    private long objectFieldOffset0(Field field) {
        return Members.fieldOffset(field.getDeclaringClass(), Declarations.slotOf(field));
    }

    private long staticFieldOffset0(Field field) {
        return Members.fieldOffset(field.getDeclaringClass(), Declarations.slotOf(field));
    }

    private Object staticFieldBase0(Field field) {
        Object holder = Members.fieldHolder(field.getDeclaringClass(), Declarations.slotOf(field));
        if (holder == null) {
            throw new IllegalArgumentException();
        }
        return holder;
    }

    public Class<?> defineClass0(String name, byte[] bytes, int offset, int length, ClassLoader loader, ProtectionDomain domain) {
        return ClassLoader_Defining.defineClass1(loader, name, bytes, offset, length, domain, null);
    }
}
