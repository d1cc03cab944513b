package java.nio.file;

import cezve.runtime.Entropy;
import java.security.SecureRandom;
import jdk.internal.util.StaticProperty;

final class TempFileHelper_Entropy {
    private static Path tmpdir;
    private static boolean isPosix;
    private static SecureRandom random;

    static void clinit$() {
        tmpdir = Path.of(StaticProperty.javaIoTmpDir());
        isPosix = FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
        random = new Entropy();
    }
}
