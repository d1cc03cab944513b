package cezve.runtime;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import jdk.internal.loader.ClassLoaders;

/** What the built-in loaders would have noted about a class when they defined it: its package and its code source. */
public final class Carried {
    private static final ConcurrentHashMap<Integer, ProtectionDomain> DOMAINS = new ConcurrentHashMap<>();
    private static final ConcurrentHashMap<Integer, Manifest> MANIFESTS = new ConcurrentHashMap<>();

    private Carried() {}

    /** Null for a class that was defined from bytes. */
    public static ProtectionDomain domainOf(Class<?> type) {
        int container = Containers.ofClass(type);
        if (container < 0) {
            return null;
        }
        if (!DOMAINS.containsKey(container)) {
            CodeSource source = new CodeSource(CarriedUrls.locationOf(container), (CodeSigner[]) null);
            DOMAINS.putIfAbsent(container, new ProtectionDomain(source, new Permissions(), type.getClassLoader(), null));
        }
        return DOMAINS.get(container);
    }

    /** The module of the boot layer that has this package, or null. */
    public static Module moduleOfPackage(String name) {
        int container = Containers.ofPackage(name);
        return container < 0 ? null : ModuleLayer.boot().findModule(Containers.name(container)).orElse(null);
    }

    public static String[] loadedPackages(ClassLoader loader) {
        return Containers.items(Containers.packages(loader));
    }

    public static void definePackageOf(Class<?> type) {
        define(type.getPackageName(), Containers.ofClass(type));
    }

    /** Defines a package of the class path, if a class of it is loaded. */
    public static void definePackage(String name) {
        int[] containers = Containers.find(name.isEmpty() ? name : name.replace('.', '/').concat("/"));
        if (containers.length > 0 && ("\0" + Containers.packages(ClassLoaders.appClassLoader())).contains("\0" + name + "\0")) {
            define(name, containers[0]);
        }
    }

    private static void define(String name, int container) {
        if (container < Containers.firstOnClassPath()) {
            return;
        }
        Manifest manifest = manifestOf(container);
        Attributes own = manifest.getAttributes(name.replace('.', '/').concat("/"));
        Attributes.Name[] keys = {
            Attributes.Name.SPECIFICATION_TITLE, Attributes.Name.SPECIFICATION_VERSION, Attributes.Name.SPECIFICATION_VENDOR,
            Attributes.Name.IMPLEMENTATION_TITLE, Attributes.Name.IMPLEMENTATION_VERSION, Attributes.Name.IMPLEMENTATION_VENDOR,
            Attributes.Name.SEALED,
        };
        String[] values = new String[keys.length];
        for (int index = 0; index < keys.length; index++) {
            values[index] = (own != null && own.containsKey(keys[index]) ? own : manifest.getMainAttributes()).getValue(keys[index]);
        }
        URL sealBase = "true".equalsIgnoreCase(values[keys.length - 1]) ? CarriedUrls.locationOf(container) : null;
        ClassLoader_Defining.addPackage(ClassLoaders.appClassLoader(), name, values, sealBase);
    }

    /** Empty for a folder, or if it is absent or malformed. */
    private static Manifest manifestOf(int container) {
        Manifest manifest = MANIFESTS.get(container);
        if (manifest == null) {
            byte[] bytes = Containers.isFolder(container) ? null : Containers.read(container, JarFile.MANIFEST_NAME);
            try {
                manifest = bytes == null ? new Manifest() : new Manifest(new ByteArrayInputStream(bytes));
            } catch (IOException malformed) {
                manifest = new Manifest();
            }
            MANIFESTS.put(container, manifest);
        }
        return manifest;
    }
}
