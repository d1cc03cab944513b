package sun.nio.fs;

import static sun.nio.fs.UnixNativeDispatcher_Posix.check;

import cezve.runtime.Added;
import cezve.runtime.Launch;
import cezve.runtime.Posix;
import cezve.runtime.World;
import cezve.runtime.arch.Linux;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.StaticProperty;

/** The file system exists at build time, and finds the working directory when it first needs it. */
final class UnixFileSystem_Posix {
    private static final int ECANCELED = -125;

    private UnixFileSystemProvider provider;
    private UnixPath rootDirectory;
    private byte[] defaultDirectory;

    void init$(UnixFileSystemProvider provider, String directory) {
        this.provider = provider;
        rootDirectory = new UnixPath((UnixFileSystem) (Object) this, "/");
    }

    byte[] get$defaultDirectory() {
        World.requireRunTime();
        synchronized (this) {
            if (defaultDirectory == null) {
                defaultDirectory = Util.toBytes(UnixPath.normalizeAndCheck(StaticProperty.userDir()));
            }
            return defaultDirectory;
        }
    }

    boolean get$needToResolveAgainstDefaultDirectory() {
        return Launch.option("user.dir") != null || Launch.option("sun.nio.fs.chdirAllowed") != null;
    }

    private static void bufferedCopy0(int target, int source, long buffer, int size, long cancelled)
            throws UnixException {
        for (int count; (count = check(Posix.call(Linux.READ, source, buffer, size))) > 0; ) {
            checkCancelled(cancelled);
            for (int done = 0; done < count; ) {
                done += check(Posix.call(Linux.WRITE, target, buffer + done, count - done));
            }
        }
    }

    @Added
    static void checkCancelled(long flag) throws UnixException {
        check(flag != 0 && Unsafe.getUnsafe().getIntVolatile(null, flag) != 0 ? ECANCELED : 0);
    }
}
