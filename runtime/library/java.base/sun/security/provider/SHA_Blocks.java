package sun.security.provider;

import cezve.runtime.Crypto;

final class SHA_Blocks {
    private int[] state;

    private void implCompress0(byte[] block, int offset) {
        Crypto.sha1(block, offset, state);
    }
}
