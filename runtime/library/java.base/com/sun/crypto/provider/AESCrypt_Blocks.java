package com.sun.crypto.provider;

import cezve.runtime.Crypto;

final class AESCrypt_Blocks {
    int[] K;

    private void implEncryptBlock(byte[] in, int from, byte[] out, int to) {
        if (!Crypto.encrypt(K, in, from, out, to)) {
            original$implEncryptBlock(in, from, out, to);
        }
    }

    private void implDecryptBlock(byte[] in, int from, byte[] out, int to) {
        if (!Crypto.decrypt(K, in, from, out, to)) {
            original$implDecryptBlock(in, from, out, to);
        }
    }

    private native void original$implEncryptBlock(byte[] in, int from, byte[] out, int to);

    private native void original$implDecryptBlock(byte[] in, int from, byte[] out, int to);
}
