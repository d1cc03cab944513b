package java.nio.file;

import cezve.runtime.World;
import sun.nio.fs.DefaultFileSystemProvider;

final class FileSystems_Default {
    /** Another default provider would have to be loaded by name. */
    public static FileSystem getDefault() {
        boolean replaced = World.isOpen() && !World.isBuilding()
                && System.getProperty("java.nio.file.spi.DefaultFileSystemProvider") != null;
        return replaced ? original$getDefault() : DefaultFileSystemProvider.theFileSystem();
    }

    private static native FileSystem original$getDefault();
}
