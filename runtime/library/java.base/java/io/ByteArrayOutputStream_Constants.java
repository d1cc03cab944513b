package java.io;

import cezve.runtime.Expand;

final class ByteArrayOutputStream_Constants {
    @Expand
    public native String toString(String charset);
}
