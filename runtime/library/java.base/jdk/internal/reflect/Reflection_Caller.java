package jdk.internal.reflect;

import cezve.runtime.Classes;

final class Reflection_Caller {
    public static Class<?> getCallerClass() {
        return Classes.caller();
    }
}
