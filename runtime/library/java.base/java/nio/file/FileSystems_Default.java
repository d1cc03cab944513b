package java.nio.file;

import cezve.runtime.World;
import sun.nio.fs.DefaultFileSystemProvider;

final class FileSystems_Default {
    /** The built-in file system exists at build time, so a static initialiser can make paths. */
    public static FileSystem getDefault() {
        boolean replaced = !World.isBuilding() && World.isOpen()
                && System.getProperty("java.nio.file.spi.DefaultFileSystemProvider") != null;
        return replaced ? original$getDefault() : DefaultFileSystemProvider.theFileSystem();
    }

    private static native FileSystem original$getDefault();
}
