package java.io;

import cezve.runtime.Expand;

final class InputStreamReader_Constants {
    @Expand
    native void init$(InputStream in, String charset);
}
