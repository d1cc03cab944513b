package jdk.internal.reflect;

import cezve.runtime.Added;
import cezve.runtime.Members;

/** The constants that annotations refer to. */
public final class ConstantPool_Members {
    private Object constantPoolOop;

    @Added
    public static ConstantPool of(Class<?> type) {
        ConstantPool pool = new ConstantPool();
        ((ConstantPool_Members) (Object) pool).constantPoolOop = type;
        return pool;
    }

    private String getUTF8At0(Object type, int index) {
        String text = Members.textAt((Class<?>) type, index);
        require(text != null);
        return text;
    }

    private Class<?> getClassAt0(Object type, int index) {
        Class<?> found = Members.classAt((Class<?>) type, index);
        require(found != null);
        return found;
    }

    private int getIntAt0(Object type, int index) {
        return (int) bits(type, index, 'I');
    }

    private long getLongAt0(Object type, int index) {
        return bits(type, index, 'J');
    }

    private float getFloatAt0(Object type, int index) {
        return Float.intBitsToFloat((int) bits(type, index, 'F'));
    }

    private double getDoubleAt0(Object type, int index) {
        return Double.longBitsToDouble(bits(type, index, 'D'));
    }

    @Added
    private static long bits(Object type, int index, char kind) {
        require(Members.kindAt((Class<?>) type, index) == kind);
        return Members.bitsAt((Class<?>) type, index);
    }

    @Added
    private static void require(boolean isRightKind) {
        if (!isRightKind) {
            throw new IllegalArgumentException("Wrong type at constant pool index");
        }
    }
}
