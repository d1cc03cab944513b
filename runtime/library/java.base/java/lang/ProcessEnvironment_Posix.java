package java.lang;

import cezve.runtime.CStrings;
import cezve.runtime.Encodings;
import cezve.runtime.Libc;
import java.util.ArrayList;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

final class ProcessEnvironment_Posix {
    /** Names and values, in turn. */
    private static byte[][] environ() {
        ArrayList<byte[]> parts = new ArrayList<>();
        for (long slot = Libc.environment(), entry; slot != 0 && (entry = Unsafe.getUnsafe().getLong(slot)) != 0; slot += 8) {
            byte[] bytes = CStrings.bytesAt(entry);
            int equals = Encodings.latin1(bytes).indexOf('=');
            if (equals >= 0) {
                parts.add(Arrays.copyOf(bytes, equals));
                parts.add(Arrays.copyOfRange(bytes, equals + 1, bytes.length));
            }
        }
        return parts.toArray(new byte[0][]);
    }
}
