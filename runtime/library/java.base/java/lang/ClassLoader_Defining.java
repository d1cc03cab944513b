package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Carried;
import cezve.runtime.Definitions;
import cezve.runtime.Linking;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jdk.internal.loader.BootLoader;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.loader.ClassLoaderValue;

public abstract class ClassLoader_Defining {
    private static final int NESTMATE = 1;
    private static final int HIDDEN = 2;

    /** For each loader, the packages of the modules that were defined to it after the boot. */
    @Added
    private static volatile ClassLoaderValue<ConcurrentHashMap<String, Module>> lateModules;

    private ConcurrentHashMap<String, NamedPackage> packages;

    private native Package original$definePackage(Class<?> type);

    private native Package original$getDefinedPackage(String name);

    private native Stream<Package> original$packages();

    public static Class<?> defineClass1(
            ClassLoader loader, String name, byte[] bytes, int offset, int length, ProtectionDomain domain, String source) {
        return defineClass0(loader, null, name, bytes, offset, length, domain, false, 0, null);
    }

    static Class<?> defineClass2(
            ClassLoader loader, String name, ByteBuffer buffer, int offset, int length, ProtectionDomain domain, String source) {
        byte[] bytes = new byte[length];
        buffer.get(offset, bytes);
        return defineClass1(loader, name, bytes, 0, length, domain, source);
    }

    static Class<?> defineClass0(ClassLoader loader, Class<?> lookup, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, boolean initialise, int flags, Object classData) {
        if ((offset | length) < 0 || length > bytes.length - offset) {
            throw new ArrayIndexOutOfBoundsException("Array region " + offset + ".." + ((long) offset + length)
                    + " out of bounds for length " + bytes.length);
        }
        Module module = lookup != null ? lookup.getModule() : moduleOf(loader, name == null ? "" : name);
        Class<?> type = Definitions.define(loader, name, Arrays.copyOfRange(bytes, offset, offset + length), module,
                (flags & HIDDEN) != 0, (flags & NESTMATE) != 0 ? lookup : null);
        Class_Reflection mirror = (Class_Reflection) (Object) type;
        mirror.protectionDomain = domain;
        mirror.classData = classData;
        if (lookup == null && name == null) {
            mirror.module = moduleOf(loader, type.getName());
        }
        if (initialise) {
            Linking.initialise(type);
        }
        return type;
    }

    @Added
    static void addModule(Module module, Object[] names) {
        synchronized (Definitions.class) {
            if (lateModules == null) {
                lateModules = new ClassLoaderValue<>();
            }
            lateModules.putIfAbsent(module.getClassLoader(), new ConcurrentHashMap<>());
            ConcurrentHashMap<String, Module> modules = lateModules.get(module.getClassLoader());
            for (Object name : names) {
                if (modules.get(name) instanceof Module other) {
                    throw new IllegalStateException("Package " + name + " for module " + module.getName()
                            + " is already in another module, " + other.getName() + ", defined to the class loader");
                }
            }
            for (Object name : names) {
                modules.put((String) name, module);
            }
        }
    }

    @Added
    private static Module moduleOf(ClassLoader loader, String className) {
        String name = className.substring(0, Math.max(0, className.replace('/', '.').lastIndexOf('.'))).replace('/', '.');
        ConcurrentHashMap<String, Module> modules = lateModules == null ? null : lateModules.get(loader);
        if (modules != null && modules.get(name) instanceof Module late) {
            return late;
        } else if (Carried.moduleOfPackage(name) instanceof Module own && own.getClassLoader() == loader) {
            return own;
        }
        return loader == null ? BootLoader.getUnnamedModule() : loader.getUnnamedModule();
    }

    private static Class<?> findBootstrapClass(String name) {
        return name == null ? null : Linking.load(name, null);
    }

    private Class<?> findLoadedClass0(String name) {
        return name == null ? null : Definitions.findLoaded((ClassLoader) (Object) this, name);
    }

    /** The application's loader runs no Java code to define a class, so its packages are defined when they are asked for. */
    Package definePackage(Class<?> type) {
        if ((Object) this == ClassLoaders.appClassLoader() && !type.isArray() && !packages.containsKey(type.getPackageName())) {
            Carried.definePackageOf(type);
        }
        return original$definePackage(type);
    }

    public final Package getDefinedPackage(String name) {
        if ((Object) this == ClassLoaders.appClassLoader() && name != null && !packages.containsKey(name)) {
            Carried.definePackage(name);
        }
        return original$getDefinedPackage(name);
    }

    Stream<Package> packages() {
        if ((Object) this == ClassLoaders.appClassLoader()) {
            for (String name : Carried.loadedPackages((ClassLoader) (Object) this)) {
                getDefinedPackage(name);
            }
        }
        return original$packages();
    }

    /** Adds a package unless it is there. */
    @Added
    public static void addPackage(ClassLoader loader, String name, String[] versions, java.net.URL sealBase) {
        Package made = new Package(name, versions[0], versions[1], versions[2], versions[3], versions[4], versions[5], sealBase, loader);
        ((ClassLoader_Defining) (Object) loader).packages.putIfAbsent(name, made);
    }
}
