package java.lang.reflect;

import static cezve.runtime.Members.ANNOTATIONS;
import static cezve.runtime.Members.COMPONENT;
import static cezve.runtime.Members.FIELD;
import static cezve.runtime.Members.METHOD;
import static cezve.runtime.Members.PARAMETER_ANNOTATIONS;

import cezve.runtime.Members;
import java.util.Arrays;

/** Makes the objects of reflection from a class file's declarations. */
public final class Declarations {
    private static final int FIELD_MODIFIERS = 0x50df;
    private static final int METHOD_MODIFIERS = 0x1dff;

    private Declarations() {}

    public static Field[] fields(Class<?> type, boolean publicOnly) {
        Field[] fields = new Field[Members.count(type, FIELD)];
        int count = 0;
        for (int slot = 0; slot < fields.length; slot++) {
            int access = Members.access(type, FIELD, slot) & FIELD_MODIFIERS;
            if (!publicOnly || Modifier.isPublic(access)) {
                boolean isTrusted = (Members.traits(type, FIELD, slot) & Members.TRUSTED_FINAL) != 0;
                fields[count++] = new Field(type, Members.name(type, FIELD, slot), Members.valueType(type, FIELD, slot), access,
                        isTrusted, slot, Members.signature(type, FIELD, slot), Members.attribute(type, FIELD, slot, ANNOTATIONS));
            }
        }
        return Arrays.copyOf(fields, count);
    }

    public static Method[] methods(Class<?> type, boolean publicOnly) {
        Method[] methods = new Method[Members.count(type, METHOD)];
        int count = 0;
        for (int slot = 0; slot < methods.length; slot++) {
            if (isListed(type, slot, publicOnly) && Members.name(type, METHOD, slot).charAt(0) != '<') {
                methods[count++] = method(type, slot);
            }
        }
        return Arrays.copyOf(methods, count);
    }

    public static Constructor<?>[] constructors(Class<?> type, boolean publicOnly) {
        Constructor<?>[] constructors = new Constructor<?>[Members.count(type, METHOD)];
        int count = 0;
        for (int slot = 0; slot < constructors.length; slot++) {
            if (isListed(type, slot, publicOnly) && Members.name(type, METHOD, slot).equals("<init>")) {
                constructors[count++] = constructor(type, slot);
            }
        }
        return Arrays.copyOf(constructors, count);
    }

    private static boolean isListed(Class<?> type, int slot, boolean publicOnly) {
        return !publicOnly || Modifier.isPublic(Members.access(type, METHOD, slot));
    }

    public static Method method(Class<?> type, int slot) {
        return new Method(type, Members.name(type, METHOD, slot), Members.parameterTypes(type, slot),
                Members.valueType(type, METHOD, slot), exceptions(type, slot),
                Members.access(type, METHOD, slot) & METHOD_MODIFIERS, slot, Members.signature(type, METHOD, slot),
                Members.attribute(type, METHOD, slot, ANNOTATIONS), Members.attribute(type, METHOD, slot, PARAMETER_ANNOTATIONS),
                Members.attribute(type, METHOD, slot, Members.DEFAULT));
    }

    public static Constructor<?> constructor(Class<?> type, int slot) {
        return new Constructor<>(type, Members.parameterTypes(type, slot), exceptions(type, slot),
                Members.access(type, METHOD, slot) & METHOD_MODIFIERS, slot, Members.signature(type, METHOD, slot),
                Members.attribute(type, METHOD, slot, ANNOTATIONS), Members.attribute(type, METHOD, slot, PARAMETER_ANNOTATIONS));
    }

    private static Class<?>[] exceptions(Class<?> type, int slot) {
        byte[] listed = Members.attribute(type, METHOD, slot, Members.EXCEPTIONS);
        Class<?>[] exceptions = new Class<?>[listed == null ? 0 : Members.number(listed, 0)];
        for (int index = 0; index < exceptions.length; index++) {
            exceptions[index] = Members.classAt(type, Members.number(listed, 2 + 2 * index));
        }
        return exceptions;
    }

    public static RecordComponent[] components(Class<?> type) {
        RecordComponent[] components = new RecordComponent[Members.count(type, COMPONENT)];
        for (int slot = 0; slot < components.length; slot++) {
            RecordComponent_Members component = new RecordComponent_Members();
            component.clazz = type;
            component.name = Members.name(type, COMPONENT, slot);
            component.type = Members.valueType(type, COMPONENT, slot);
            int accessor = Members.findSlot(type, component.name, "()".concat(Members.descriptor(type, COMPONENT, slot)));
            component.accessor = accessor < 0 ? null : method(type, accessor);
            component.signature = Members.signature(type, COMPONENT, slot);
            component.annotations = Members.attribute(type, COMPONENT, slot, ANNOTATIONS);
            component.typeAnnotations = Members.attribute(type, COMPONENT, slot, Members.TYPE_ANNOTATIONS);
            components[slot] = (RecordComponent) (Object) component;
        }
        return components;
    }

    /** A member's slot in its class file's fields or methods. */
    public static int slotOf(Member member) {
        return member instanceof Field ? ((Field_Members) (Object) member).slot
                : member instanceof Method ? ((Method_Members) (Object) member).slot : ((Constructor<?>) member).getSlot();
    }
}
