package sun.security.provider;

import cezve.runtime.Crypto;

final class SHA5_Blocks {
    private long[] state;

    private void implCompress0(byte[] block, int offset) {
        Crypto.sha512(block, offset, state);
    }
}
