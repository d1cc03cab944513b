package cezve.runtime;

/**
 * What a class file declares. A declaration is named by its class, a table and its slot in that table, which mean the
 * same at build time and at run time.
 */
public final class Members {
    /** The tables. That of the class has one slot. */
    public static final int CLASS = 0, FIELD = 1, METHOD = 2, COMPONENT = 3;

    /** The attributes. */
    public static final int SIGNATURE = 0, ANNOTATIONS = 1, TYPE_ANNOTATIONS = 2, PARAMETER_ANNOTATIONS = 3, DEFAULT = 4,
            EXCEPTIONS = 5, PARAMETERS = 6;

    /** The relations. */
    public static final int DECLARING = 0, DECLARED = 1, ENCLOSING = 2, NEST_HOST = 3, NEST_MEMBERS = 4, PERMITTED = 5;

    /** The names that a class file gives for its place in the source. */
    public static final int SIMPLE_NAME = 0, ENCLOSING_NAME = 1, ENCLOSING_DESCRIPTOR = 2, SOURCE_FILE = 3;

    /** The traits, which are the bits that a {@code MemberName} has for them. */
    public static final int CALLER_SENSITIVE = 1 << 20, TRUSTED_FINAL = 1 << 21, HIDDEN = 1 << 22;

    private Members() {}

    /** Leaves out what patches add. A class that is not a record has -1 components. */
    public static native int count(Class<?> type, int table);

    /** Interned. */
    public static native String name(Class<?> type, int table, int slot);

    public static native String descriptor(Class<?> type, int table, int slot);

    public static native int access(Class<?> type, int table, int slot);

    public static native int traits(Class<?> type, int table, int slot);

    /** The attribute's body, or null. */
    public static native byte[] attribute(Class<?> type, int table, int slot, int attribute);

    public static native Class<?>[] parameterTypes(Class<?> type, int slot);

    /** The type of a field or a component, or the result of a method. */
    public static native Class<?> valueType(Class<?> type, int table, int slot);

    /** Null if the class file does not have the relation. */
    public static native Class<?>[] relatives(Class<?> type, int relation);

    public static native String sourceName(Class<?> type, int which);

    /** The minor version is in the upper half. */
    public static native int version(Class<?> type);

    /** Null unless the constant is text. */
    public static native String textAt(Class<?> type, int index);

    /** Null unless the constant is a class. */
    public static native Class<?> classAt(Class<?> type, int index);

    /** The first letter of a numeric constant's descriptor, or zero. */
    public static native char kindAt(Class<?> type, int index);

    public static native long bitsAt(Class<?> type, int index);

    /** The class that has the field or method that a reference through {@code type} means, or null. */
    public static native Class<?> declarer(Class<?> type, String name, String descriptor);

    /** The slot of a field or method that the class itself declares, or -1. */
    public static native int findSlot(Class<?> type, String name, String descriptor);

    /** The slot of a signature-polymorphic method, or -1. */
    public static native int polymorphicSlot(Class<?> type, String name);

    public static native long fieldOffset(Class<?> type, int slot);

    /** The object that a static field lies in. */
    public static native Object fieldHolder(Class<?> type, int slot);

    public static String signature(Class<?> type, int table, int slot) {
        byte[] index = attribute(type, table, slot, SIGNATURE);
        return index == null ? null : textAt(type, number(index, 0));
    }

    /** One of an attribute's 16-bit numbers. */
    public static int number(byte[] attribute, int offset) {
        if (offset + 2 > attribute.length) {
            throw new ClassFormatError("Truncated attribute");
        }
        return (attribute[offset] & 0xff) << 8 | attribute[offset + 1] & 0xff;
    }
}
