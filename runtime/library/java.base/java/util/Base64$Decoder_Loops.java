package java.util;

import cezve.runtime.Loops;

final class Base64$Decoder_Loops {
    /** Decodes all but the last group, which may be padded. The original finds where a line or a fault is. */
    private int decodeBlock(byte[] text, int from, int end, byte[] bytes, int to, boolean isUrl, boolean isMime) {
        int length = (end - from - 1) & -4;
        if (!isMime && text != bytes && length / 4 * 3 <= bytes.length - to) {
            Loops.check(from, length, text.length);
            if (Loops.decodeBase64(text, from, length, bytes, to, isUrl)) {
                return length / 4 * 3;
            }
        }
        return original$decodeBlock(text, from, end, bytes, to, isUrl, isMime);
    }

    private native int original$decodeBlock(byte[] text, int from, int end, byte[] bytes, int to, boolean isUrl, boolean isMime);
}
