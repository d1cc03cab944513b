package com.sun.crypto.provider;

import cezve.runtime.Crypto;
import jdk.internal.util.ByteArray;

final class CounterMode_Blocks {
    private byte[] counter;
    private int used;

    /** The original finishes the block that is under way, and begins the one that the input ends in. */
    private int implCrypt(byte[] in, int from, int length, byte[] out, int to) {
        int done = 0;
        if (((FeedbackCipher) (Object) this).embeddedCipher instanceof AESCrypt aes) {
            done = original$implCrypt(in, from, Math.min(length, 16 - used), out, to);
            int blocks = (length - done) / 16;
            long high = ByteArray.getLong(counter, 0);
            long low = ByteArray.getLong(counter, 8);
            if (Crypto.count(((AESCrypt_Blocks) (Object) aes).K, high, low, in, from + done, out, to + done, blocks)) {
                ByteArray.setLong(counter, 0, Long.compareUnsigned(low + blocks, low) < 0 ? high + 1 : high);
                ByteArray.setLong(counter, 8, low + blocks);
                done += 16 * blocks;
            }
        }
        return done + original$implCrypt(in, from + done, length - done, out, to + done);
    }

    private native int original$implCrypt(byte[] in, int from, int length, byte[] out, int to);
}
