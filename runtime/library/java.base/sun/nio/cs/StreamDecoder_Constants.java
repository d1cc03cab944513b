package sun.nio.cs;

import cezve.runtime.Expand;
import java.io.InputStream;

final class StreamDecoder_Constants {
    @Expand
    public static native StreamDecoder forInputStreamReader(InputStream in, Object lock, String charset);
}
