package cezve.runtime;

/** The JDK's data files. With constant arguments the bytes lie in the heap image, and must not be written. */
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
}
