package jdk.internal.loader;

import cezve.runtime.Added;
import cezve.runtime.CarriedUrls;
import cezve.runtime.Linking;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The built-in loaders find their classes through the class linker, and their class path in the executable. */
final class BuiltinClassLoader_Carried {
    protected Class<?> loadClassOrNull(String name, boolean resolve) {
        return name.startsWith("[") || name.indexOf('/') >= 0 ? null : Linking.load(name, (ClassLoader) (Object) this);
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = loadClassOrNull(name, false);
        if (found == null || found.getClassLoader() != (Object) this) {
            throw new ClassNotFoundException(name);
        }
        return found;
    }

    protected Class<?> findClass(String module, String name) {
        Class<?> found = loadClassOrNull(name, false);
        boolean isOwn = found != null && found.getClassLoader() == (Object) this;
        return isOwn && java.util.Objects.equals(module, found.getModule().getName()) ? found : null;
    }

    private URL findResourceOnClassPath(String name) {
        List<URL> found = onClassPath(name, 1);
        return found.isEmpty() ? null : found.get(0);
    }

    private Enumeration<URL> findResourcesOnClassPath(String name) {
        return Collections.enumeration(onClassPath(name, Integer.MAX_VALUE));
    }

    @Added
    private List<URL> onClassPath(String name, int limit) {
        return (Object) this == ClassLoaders.appClassLoader() ? CarriedUrls.find(name, limit) : List.of();
    }
}
