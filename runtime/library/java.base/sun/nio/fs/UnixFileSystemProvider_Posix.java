package sun.nio.fs;

abstract class UnixFileSystemProvider_Posix {
    private UnixFileSystem theFileSystem;

    /** The original asks for the working directory, which is not known at build time. */
    void init$() {
        theFileSystem = ((UnixFileSystemProvider) (Object) this).newFileSystem(null);
    }
}
