package java.io;

import cezve.runtime.Expand;

final class OutputStreamWriter_Constants {
    @Expand
    native void init$(OutputStream out, String charset);
}
