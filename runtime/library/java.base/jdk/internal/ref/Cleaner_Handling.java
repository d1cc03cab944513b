package jdk.internal.ref;

import cezve.runtime.References;

final class Cleaner_Handling {
    public static Cleaner create(Object object, Runnable action) {
        References.expect();
        return original$create(object, action);
    }

    private static native Cleaner original$create(Object object, Runnable action);
}
