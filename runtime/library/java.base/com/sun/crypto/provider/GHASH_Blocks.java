package com.sun.crypto.provider;

import cezve.runtime.Crypto;

final class GHASH_Blocks {
    private static void processBlocks(byte[] in, int from, int blocks, long[] state, long[] key) {
        if (!Crypto.ghash(key, in, from, blocks, state)) {
            original$processBlocks(in, from, blocks, state, key);
        }
    }

    private static native void original$processBlocks(byte[] in, int from, int blocks, long[] state, long[] key);
}
