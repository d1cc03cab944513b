package java.io;

import cezve.runtime.Entropy;
import java.security.SecureRandom;
import jdk.internal.util.StaticProperty;

final class File$TempDirectory_Entropy {
    private static File TMPDIR;
    private static SecureRandom RANDOM;

    static void clinit$() {
        TMPDIR = new File(StaticProperty.javaIoTmpDir());
        RANDOM = new Entropy();
    }
}
