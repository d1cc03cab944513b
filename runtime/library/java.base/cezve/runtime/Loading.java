package cezve.runtime;

/** How the class linker asks a program's own class loader. */
final class Loading {
    private Loading() {}

    static Class<?> loadClass(ClassLoader loader, String name) {
        try {
            return ClassLoader_Linking.load(loader, name);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }
}
