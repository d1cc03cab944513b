package sun.nio.cs;

import cezve.runtime.Expand;
import java.io.OutputStream;

final class StreamEncoder_Constants {
    @Expand
    public static native StreamEncoder forOutputStreamWriter(OutputStream out, Object lock, String charset);
}
