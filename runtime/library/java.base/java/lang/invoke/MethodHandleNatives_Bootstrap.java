package java.lang.invoke;

import cezve.runtime.Added;

/** Lets {@code cezve.runtime.Sites} run bootstrap methods as the JVM has them run. */
public final class MethodHandleNatives_Bootstrap {
    public static native Object linkDynamicConstantImpl(
            Class<?> caller, MethodHandle bootstrap, String name, Class<?> type, Object arguments);

    @Added
    public static CallSite callSite(Class<?> caller, MethodHandle bootstrap, String name, MethodType type, Object[] arguments) {
        return CallSite.makeSite(bootstrap, name, type, arguments, caller);
    }
}
