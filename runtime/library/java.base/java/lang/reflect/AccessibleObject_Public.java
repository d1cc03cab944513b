package java.lang.reflect;

import cezve.runtime.Added;

/** Each access check looks for its caller on the stack, so a member that every caller may use is checked only once. */
final class AccessibleObject_Public {
    boolean override;

    @Added
    private boolean isOpenToAll;

    private native void original$checkAccess(Class<?> caller, Class<?> owner, Class<?> target, int modifiers) throws IllegalAccessException;

    private native boolean original$trySetAccessible();

    boolean get$override() {
        return override || isOpenToAll;
    }

    public boolean isAccessible() {
        return override;
    }

    public final boolean trySetAccessible() {
        override |= isOpenToAll;
        return original$trySetAccessible();
    }

    final void checkAccess(Class<?> caller, Class<?> owner, Class<?> target, int modifiers) throws IllegalAccessException {
        original$checkAccess(caller, owner, target, modifiers);
        // With the checks off, a final field could be written.
        boolean isFinalField = (Object) this instanceof Field && Modifier.isFinal(modifiers);
        isOpenToAll = Modifier.isPublic(modifiers & owner.getModifiers()) && !isFinalField
                && owner.getModule().isExported(owner.getPackageName());
    }
}
