package sun.nio.fs;

import cezve.runtime.Encodings;

final class UnixPath_Encoding {
    private static byte[] encode(UnixFileSystem fileSystem, String path) {
        return Encodings.ascii(path, "") instanceof byte[] ascii ? ascii : original$encode(fileSystem, path);
    }

    private static native byte[] original$encode(UnixFileSystem fileSystem, String path);
}
