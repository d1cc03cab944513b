package java.lang.reflect;

import cezve.runtime.Members;

final class Field_Members {
    private Class<?> clazz;
    int slot;

    private byte[] getTypeAnnotationBytes0() {
        return Members.attribute(clazz, Members.FIELD, slot, Members.TYPE_ANNOTATIONS);
    }
}
