package java.lang;

import cezve.runtime.Added;

public abstract class ClassLoader_Linking {
    /** The address of the class linker's record of a program's own loader, or zero. */
    @Added
    private volatile long linked;

    private java.util.concurrent.ConcurrentHashMap<String, Object> parallelLockMap;

    public String nameAndId;

    @Added
    public static ClassLoader_Linking of(ClassLoader loader) {
        return (ClassLoader_Linking) (Object) loader;
    }

    private static AssertionStatusDirectives retrieveDirectives() {
        return AssertionStatusDirectives_Options.parse();
    }

    /** The JVM locks a loader that has not said that it can load in parallel. */
    @Added
    public static Class<?> load(ClassLoader loader, String name) throws ClassNotFoundException {
        if (of(loader).parallelLockMap != null) {
            return loader.loadClass(name);
        }
        synchronized (loader) {
            return loader.loadClass(name);
        }
    }
}
