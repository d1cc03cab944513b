import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Digests, AES and big numbers, whose inner loops the runtime supplies. */
public class CipherBlocks {
    static final Random RANDOM = new Random(2);

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    static void print(String name, MessageDigest digest) {
        System.out.println(name + " " + HexFormat.of().formatHex(digest.digest()));
    }

    static void cipher(String mode, int keySize, MessageDigest results) throws Exception {
        for (int length : new int[] {0, 1, 15, 16, 17, 63, 64, 129, 200, 1000}) {
            byte[] start = bytes(16);
            // The counter's lower half overflows after three blocks.
            Arrays.fill(start, 8, 16, (byte) -1);
            start[15] = -3;
            var parameters = mode.startsWith("GCM") ? new GCMParameterSpec(128, start) : new IvParameterSpec(start);
            var key = new SecretKeySpec(bytes(keySize), "AES");
            Cipher cipher = Cipher.getInstance("AES/" + mode);
            cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
            byte[] plain = bytes(length);
            byte[] secret = Arrays.copyOf(plain, cipher.getOutputSize(length));
            int split = length / 3;
            int written = cipher.update(secret, 0, split, secret, 0);
            cipher.doFinal(plain, split, length - split, secret, written);
            results.update(secret);
            cipher.init(Cipher.DECRYPT_MODE, key, parameters);
            results.update((byte) Arrays.mismatch(plain, cipher.doFinal(secret)));
        }
        print(mode + " " + keySize, results);
    }

    public static void main(String[] arguments) throws Exception {
        for (String name : new String[] {"MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512", "SHA3-256"}) {
            MessageDigest digest = MessageDigest.getInstance(name);
            for (int length = 1; length < 600; length += 67) {
                digest.update(bytes(length), 1, length - 1);
            }
            print(name, digest);
        }
        MessageDigest results = MessageDigest.getInstance("SHA-1");
        for (String mode : new String[] {"CBC/PKCS5Padding", "CTR/NoPadding", "GCM/NoPadding"}) {
            for (int keySize = 16; keySize <= 32; keySize += 8) {
                cipher(mode, keySize, results);
            }
        }
        for (int bits = 1; bits < 3000; bits += 1 + bits / 7) {
            BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
            BigInteger x = new BigInteger(bits, RANDOM);
            BigInteger y = new BigInteger(1 + RANDOM.nextInt(2000), RANDOM);
            for (BigInteger result : new BigInteger[] {
                x.divide(BigInteger.valueOf(bits)), ones.divide(BigInteger.valueOf(0xffff_fff1L)), x.mod(BigInteger.TEN),
                x.multiply(y), x.multiply(x), ones.multiply(ones), y.modPow(x.shiftRight(bits - 40), x.setBit(0)),
                ones.subtract(BigInteger.ONE).modPow(BigInteger.valueOf(65537), ones)
            }) {
                results.update(result.toByteArray());
            }
        }
        print("numbers", results);
    }
}
