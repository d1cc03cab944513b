package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Carried;
import cezve.runtime.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.Declarations;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.security.ProtectionDomain;
import jdk.internal.reflect.ConstantPool;
import jdk.internal.reflect.ConstantPool_Members;

/** The natives of {@code Class} that read its class file. */
public final class Class_Reflection {
    /** For the class of a call site of a variable handle, the adapter that the site used last. */
    @Added
    public Object siteAdapter;

    transient Module module;
    transient Object classData;
    transient ProtectionDomain protectionDomain;

    private native ProtectionDomain original$getProtectionDomain();

    @Added
    private Class<?> reflected() {
        return (Class<?>) (Object) this;
    }

    private Field[] getDeclaredFields0(boolean publicOnly) {
        return Declarations.fields(reflected(), publicOnly);
    }

    private Method[] getDeclaredMethods0(boolean publicOnly) {
        return Declarations.methods(reflected(), publicOnly);
    }

    private Constructor<?>[] getDeclaredConstructors0(boolean publicOnly) {
        return Declarations.constructors(reflected(), publicOnly);
    }

    private RecordComponent[] getRecordComponents0() {
        return Declarations.components(reflected());
    }

    private boolean isRecord0() {
        return Members.count(reflected(), Members.COMPONENT) >= 0;
    }

    private Object[] getEnclosingMethod0() {
        Class<?>[] enclosing = Members.relatives(reflected(), Members.ENCLOSING);
        return enclosing == null ? null : new Object[] {
            enclosing[0],
            Members.sourceName(reflected(), Members.ENCLOSING_NAME),
            Members.sourceName(reflected(), Members.ENCLOSING_DESCRIPTOR),
        };
    }

    private Class<?> getDeclaringClass0() {
        Class<?>[] declaring = Members.relatives(reflected(), Members.DECLARING);
        return declaring == null ? null : declaring[0];
    }

    private String getSimpleBinaryName0() {
        return Members.sourceName(reflected(), Members.SIMPLE_NAME);
    }

    private Class<?>[] getDeclaredClasses0() {
        return Members.relatives(reflected(), Members.DECLARED);
    }

    private Class<?> getNestHost0() {
        return Members.relatives(reflected(), Members.NEST_HOST)[0];
    }

    private Class<?>[] getNestMembers0() {
        return Members.relatives(reflected(), Members.NEST_MEMBERS);
    }

    private Class<?>[] getPermittedSubclasses0() {
        return Members.relatives(reflected(), Members.PERMITTED);
    }

    private String getGenericSignature0() {
        return Members.signature(reflected(), Members.CLASS, 0);
    }

    byte[] getRawAnnotations() {
        return Members.attribute(reflected(), Members.CLASS, 0, Members.ANNOTATIONS);
    }

    byte[] getRawTypeAnnotations() {
        return Members.attribute(reflected(), Members.CLASS, 0, Members.TYPE_ANNOTATIONS);
    }

    ConstantPool getConstantPool() {
        return ConstantPool_Members.of(reflected());
    }

    private int getClassFileVersion0() {
        return Members.version(reflected());
    }

    private int getClassAccessFlagsRaw0() {
        return Members.access(reflected(), Members.CLASS, 0);
    }

    /** The built-in loaders run no Java code to define a class, so its domain is found when it is asked for. */
    public ProtectionDomain getProtectionDomain() {
        if (protectionDomain == null && reflected().getClassLoader() != null) {
            protectionDomain = Carried.domainOf(reflected());
        }
        return original$getProtectionDomain();
    }
}
