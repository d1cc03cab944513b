package sun.nio.fs;

import cezve.runtime.Encodings;

final class UnixPath_Encoding {
    private static byte[] encode(String path) {
        return Encodings.ascii(path, "") instanceof byte[] ascii ? ascii : original$encode(path);
    }

    private static native byte[] original$encode(String path);
}
