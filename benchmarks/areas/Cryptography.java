import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.*;
import java.security.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Digests, ciphers and large numbers. */
public class Cryptography {
    static long encrypt(String name, String algorithm, java.security.spec.AlgorithmParameterSpec nonce, byte[] bytes) throws Exception {
        Cipher cipher = Cipher.getInstance(name);
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], algorithm), nonce);
        return cipher.doFinal(bytes)[bytes.length - 1];
    }

    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.timeSizes("sha256", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> MessageDigest.getInstance("SHA-256").digest(bytes)[0];
        });
        bench.timeSizes("sha3", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> MessageDigest.getInstance("SHA3-256").digest(bytes)[0];
        });
        bench.timeSizes("md5", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> MessageDigest.getInstance("MD5").digest(bytes)[0];
        });
        bench.timeSizes("hmac", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            Mac mac = Mac.getInstance("HmacSHA512");
            mac.init(new SecretKeySpec(new byte[32], "HmacSHA512"));
            return () -> mac.doFinal(bytes)[0];
        });
        bench.timeSizes("aesGcm", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> encrypt("AES/GCM/NoPadding", "AES", new GCMParameterSpec(128, new byte[12]), bytes);
        });
        bench.timeSizes("aesCbc", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> encrypt("AES/CBC/PKCS5Padding", "AES", new IvParameterSpec(new byte[16]), bytes);
        });
        bench.timeSizes("chaCha", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> encrypt("ChaCha20-Poly1305", "ChaCha20", new IvParameterSpec(new byte[12]), bytes);
        });
        bench.timeSizes("modPow", size -> {
            BigInteger modulus = new BigInteger(size < 1000 ? 256 : 2048, new Random(1)).setBit(0);
            return () -> BigInteger.valueOf(65_537).pow(9).modPow(modulus.shiftRight(1), modulus).intValue();
        });
        bench.timeSizes("digits", size -> {
            BigInteger number = BigInteger.valueOf(7).pow(size);
            return () -> number.multiply(number).toString().length();
        });
    }
}
