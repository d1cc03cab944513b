package java.util;

import cezve.runtime.Loops;

final class Base64$Encoder_Loops {
    private void encodeBlock(byte[] bytes, int from, int end, byte[] text, int to, boolean isUrl) {
        if (bytes == text) {
            original$encodeBlock(bytes, from, end, text, to, isUrl);
            return;
        }
        Loops.check(from, end - from, bytes.length);
        Loops.check(to, (end - from) / 3 * 4, text.length);
        Loops.encodeBase64(bytes, from, end - from, text, to, isUrl);
    }

    private native void original$encodeBlock(byte[] bytes, int from, int end, byte[] text, int to, boolean isUrl);
}
