package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Linking;
import cezve.runtime.Precomputed;
import cezve.runtime.World;

/**
 * The questions about a class that ordinary programs ask, answered without the class linker in a closed executable.
 * Array classes can be made at run time, so their answers are worked out.
 */
public final class Class_Precomputed {
    private static final byte UNKNOWN = 0;
    private static final byte NO = 1;
    private static final byte YES = 2;

    @Added
    @Precomputed("original$getSimpleName")
    private String knownSimpleName;

    @Added
    @Precomputed("original$getCanonicalName")
    private String knownCanonicalName;

    @Added
    @Precomputed("original$isAnonymousClass")
    private boolean knownAnonymous;

    @Added
    @Precomputed("original$isLocalClass")
    private boolean knownLocal;

    @Added
    @Precomputed("original$isMemberClass")
    private boolean knownMember;

    @Added
    @Precomputed("original$isRecord")
    private boolean knownRecord;

    @Added
    @Precomputed("original$getInterfaces")
    private Class<?>[] knownInterfaces;

    @Added
    @Precomputed("findSelfComparable")
    private byte selfComparable;

    private transient volatile Object[] enumConstants;

    private transient Class<?> componentType;

    private native String original$getSimpleName();

    private native String original$getCanonicalName();

    private native boolean original$isAnonymousClass();

    private native boolean original$isLocalClass();

    private native boolean original$isMemberClass();

    private native boolean original$isRecord();

    private native Class<?>[] original$getInterfaces();

    public native boolean isEnum();

    public String getSimpleName() {
        if (World.isOpen()) {
            return original$getSimpleName();
        }
        return componentType == null ? knownSimpleName : componentType.getSimpleName().concat("[]");
    }

    public String getCanonicalName() {
        if (World.isOpen()) {
            return original$getCanonicalName();
        }
        if (componentType == null) {
            return knownCanonicalName;
        }
        return componentType.getCanonicalName() instanceof String element ? element.concat("[]") : null;
    }

    public boolean isAnonymousClass() {
        return World.isOpen() ? original$isAnonymousClass() : knownAnonymous;
    }

    public boolean isLocalClass() {
        return World.isOpen() ? original$isLocalClass() : knownLocal;
    }

    public boolean isMemberClass() {
        return World.isOpen() ? original$isMemberClass() : knownMember;
    }

    public boolean isRecord() {
        return World.isOpen() ? original$isRecord() : knownRecord;
    }

    public Class<?>[] getInterfaces() {
        if (World.isOpen()) {
            return original$getInterfaces();
        }
        return componentType == null ? knownInterfaces.clone() : new Class<?>[] {Cloneable.class, java.io.Serializable.class};
    }

    /** The class of an object if hash tables may order its colliding instances, or else null. */
    @Added
    public static Class<?> comparableClassOf(Object key) {
        Class_Precomputed type = (Class_Precomputed) (Object) key.getClass();
        if (World.isOpen() && type.selfComparable == UNKNOWN) {
            type.selfComparable = type.findSelfComparable();
        }
        return type.selfComparable == YES ? key.getClass() : null;
    }

    @Added
    private byte findSelfComparable() {
        return Linking.isSelfComparable((Class<?>) (Object) this) ? YES : NO;
    }

    Object[] getEnumConstantsShared() {
        Object[] constants = enumConstants;
        if (constants == null && isEnum()) {
            enumConstants = constants = Linking.enumValues((Class<?>) (Object) this);
        }
        return constants;
    }
}
