package cezve.runtime;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;

/** Data files. With constant arguments the bytes lie in the heap image, and must not be written. */
public final class Resources {
    private Resources() {}

    /** Null if the module has no such file. */
    @Fold
    public static byte[] ofModule(String module, String path) {
        return Linking.moduleFile(module, path);
    }

    /** Null if there is no such file under {@code java.home}. */
    @Fold
    public static byte[] ofJavaHome(String path) {
        return Linking.homeFile(path);
    }

    /** A closed program calls this where a class asks for a resource that it may read, by a constant name. */
    @Expand
    static InputStream open(Class<?> type, String name) {
        return ofClass(type, name) instanceof byte[] bytes ? new ByteArrayInputStream(bytes) : type.getResourceAsStream(name);
    }

    /** Null unless the answer is plainly one file, which leaves the rest to the class loaders. */
    @Fold
    private static byte[] ofClass(Class<?> type, String name) {
        String folder = type.getPackageName().isEmpty() ? "" : type.getPackageName().replace('.', '/') + "/";
        String path = name.startsWith("/") ? name.substring(1) : folder + name;
        if (type.getModule().isNamed()) {
            return ofModule(type.getModule().getName(), path);
        }
        boolean isInJdk = Containers.ofPackage(path.substring(0, Math.max(0, path.lastIndexOf('/'))).replace('/', '.')) >= 0;
        int[] containers = Containers.find(path);
        return isInJdk || containers.length == 0 ? null : Containers.read(containers[0], path);
    }

    /** Whether the class path or one of the JDK's modules has a provider of a service. */
    @Fold
    public static boolean isProvided(Class<?> service) {
        for (Module module : ModuleLayer.boot().modules()) {
            for (ModuleDescriptor.Provides provided : module.getDescriptor().provides()) {
                if (provided.service().equals(service.getName())) {
                    return true;
                }
            }
        }
        return Containers.find("META-INF/services/" + service.getName()).length > 0;
    }
}
