package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Instances;
import jdk.internal.vm.annotation.ForceInline;

/** Builders and concatenation copy many short strings, of which the constant ones then need no call. */
final class String_Copying {
    private byte[] value;

    native byte coder();

    @ForceInline
    void getBytes(byte[] target, int place, byte coder) {
        if (coder() == coder) {
            copyTo(target, place << coder);
        } else {
            StringLatin1.inflate(value, 0, target, place, value.length);
        }
    }

    @Added
    @ForceInline
    private void copyTo(byte[] target, int place) {
        byte[] bytes = value;
        if (place < 0 || bytes.length > target.length - place) {
            System.arraycopy(bytes, 0, target, place, bytes.length);
        } else if (bytes.length == 1) {
            target[place] = bytes[0];
        } else if (bytes.length != 0) {
            Instances.copyBytes(bytes, 0, target, place, bytes.length);
        }
    }
}
