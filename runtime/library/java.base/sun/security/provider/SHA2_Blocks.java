package sun.security.provider;

import cezve.runtime.Crypto;

final class SHA2_Blocks {
    private int[] state;

    private void implCompress0(byte[] block, int offset) {
        Crypto.sha256(block, offset, state);
    }
}
