package java.io;

import cezve.runtime.Members;

final class ObjectStreamClass_Members {
    private static boolean hasStaticInitializer(Class<?> type) {
        int slot = Members.findSlot(type, "<clinit>", "()V");
        return slot >= 0 && slot < Members.count(type, Members.METHOD);
    }
}
