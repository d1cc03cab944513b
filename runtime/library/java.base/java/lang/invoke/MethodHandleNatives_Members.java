package java.lang.invoke;

import static java.lang.invoke.MethodHandleNatives.Constants.*;

import cezve.runtime.Added;
import cezve.runtime.Members;
import cezve.runtime.Target;
import java.lang.reflect.Constructor;
import java.lang.reflect.Declarations;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** Resolves the members that handles refer to. {@code Lookup} checks the access to them. */
final class MethodHandleNatives_Members {
    static void init(MemberName self, Object reflected) {
        Member member = (Member) reflected;
        Class<?> type = member.getDeclaringClass();
        if (member instanceof Field) {
            fillField(self, type, Declarations.slotOf(member), REF_getField);
        } else if (Members.polymorphicSlot(type, member.getName()) < 0) {
            int kind = member instanceof Constructor ? REF_invokeSpecial
                    : Modifier.isStatic(member.getModifiers()) ? REF_invokeStatic
                    : type.isInterface() ? REF_invokeInterface : REF_invokeVirtual;
            fillMethod(self, type, Declarations.slotOf(member), member instanceof Constructor ? MN_IS_CONSTRUCTOR : MN_IS_METHOD, kind);
        }
    }

    static MemberName resolve(MemberName self, Class<?> caller, int modes, boolean isSpeculative) {
        Class<?> named = self.getDeclaringClass();
        String name = self.getName();
        int kind = self.getReferenceKind();
        int polymorphic = self.isField() ? -1 : Members.polymorphicSlot(named, name);
        if (polymorphic >= 0) {
            fillMethod(self, named, polymorphic, MN_IS_METHOD, kind);
            return self;
        }
        String descriptor = self.isField() ? self.getFieldType().descriptorString() : self.getMethodType().toMethodDescriptorString();
        Class<?> type = Members.declarer(named, name, descriptor);
        if (type == null) {
            if (isSpeculative) {
                return null;
            }
            throw self.isField() ? new NoSuchFieldError(name) : new NoSuchMethodError("'" + named.getName() + "." + name + descriptor + "'");
        }
        int slot = Members.findSlot(type, name, descriptor);
        if (self.isField()) {
            fillField(self, type, slot, kind);
            return self;
        }
        if (Modifier.isStatic(Members.access(type, Members.METHOD, slot)) != (kind == REF_invokeStatic)) {
            if (isSpeculative) {
                return null;
            }
            String expected = kind == REF_invokeStatic ? "Expected static" : "Expecting non-static";
            throw new IncompatibleClassChangeError(expected + " method '" + type.getName() + "." + name + descriptor + "'");
        }
        kind = kind == REF_newInvokeSpecial ? REF_invokeSpecial : kind == REF_invokeInterface && !type.isInterface() ? REF_invokeVirtual : kind;
        fillMethod(self, type, slot, self.isConstructor() ? MN_IS_CONSTRUCTOR : MN_IS_METHOD, kind);
        return self;
    }

    @Added
    private static void fillField(MemberName self, Class<?> type, int slot, int wanted) {
        boolean isStatic = Modifier.isStatic(Members.access(type, Members.FIELD, slot));
        int kind = wanted >= REF_putField ? (isStatic ? REF_putStatic : REF_putField) : isStatic ? REF_getStatic : REF_getField;
        fill(self, type, Members.FIELD, slot, MN_IS_FIELD, kind);
    }

    @Added
    private static void fillMethod(MemberName self, Class<?> type, int slot, int sort, int kind) {
        fill(self, type, Members.METHOD, slot, sort, kind);
        ((MemberName_Members) (Object) self).target = new Target(type, slot);
    }

    @Added
    private static void fill(MemberName self, Class<?> type, int table, int slot, int sort, int kind) {
        MemberName_Members member = (MemberName_Members) (Object) self;
        member.clazz = type;
        member.slot = slot;
        member.flags = Members.access(type, table, slot) | Members.traits(type, table, slot) | sort | kind << MN_REFERENCE_KIND_SHIFT;
    }

    static void expand(MemberName self) {
        MemberName_Members member = (MemberName_Members) (Object) self;
        int table = self.isField() ? Members.FIELD : Members.METHOD;
        member.name = Members.name(member.clazz, table, member.slot);
        member.type = Members.descriptor(member.clazz, table, member.slot);
    }

    static long objectFieldOffset(MemberName self) {
        return Members.fieldOffset(self.getDeclaringClass(), ((MemberName_Members) (Object) self).slot);
    }

    static long staticFieldOffset(MemberName self) {
        return objectFieldOffset(self);
    }

    static Object staticFieldBase(MemberName self) {
        return Members.fieldHolder(self.getDeclaringClass(), ((MemberName_Members) (Object) self).slot);
    }

    static void setCallSiteTargetNormal(CallSite site, MethodHandle target) {
        Unsafe.getUnsafe().storeFence();
        ((CallSite_Target) (Object) site).target = target;
    }

    static void setCallSiteTargetVolatile(CallSite site, MethodHandle target) {
        setCallSiteTargetNormal(site, target);
        Unsafe.getUnsafe().fullFence();
    }
}
