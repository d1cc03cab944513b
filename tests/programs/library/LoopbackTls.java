import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.net.InetAddress;
import java.security.*;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;
import javax.net.ssl.*;

/** A handshake in each version of TLS, with a certificate made on the spot, and the default trust store. */
public class LoopbackTls {
    static final char[] PASSWORD = "test".toCharArray();

    static byte[] der(int tag, byte[]... parts) {
        var contents = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            contents.writeBytes(part);
        }
        var value = new ByteArrayOutputStream();
        int length = contents.size();
        value.write(tag);
        value.writeBytes(length < 128 ? new byte[] {(byte) length}
                : length < 256 ? new byte[] {-127, (byte) length} : new byte[] {-126, (byte) (length >> 8), (byte) length});
        value.writeBytes(contents.toByteArray());
        return value.toByteArray();
    }

    static Certificate selfSigned(KeyPair keys) throws Exception {
        byte[] ecdsaWithSha256 = HexFormat.of().parseHex("300a06082a8648ce3d040302");
        byte[] name = new javax.security.auth.x500.X500Principal("CN=localhost").getEncoded();
        byte[] validity = der(0x30, der(0x17, "200101000000Z".getBytes()), der(0x18, "99991231000000Z".getBytes()));
        byte[] body = der(0x30, der(2, BigInteger.ONE.toByteArray()), ecdsaWithSha256, name, validity, name, keys.getPublic().getEncoded());
        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] certificate = der(0x30, body, ecdsaWithSha256, der(3, new byte[1], signer.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new java.io.ByteArrayInputStream(certificate));
    }

    static SSLContext context() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair keys = generator.generateKeyPair();
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("key", keys.getPrivate(), PASSWORD, new Certificate[] {selfSigned(keys)});
        KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
        own.init(store, PASSWORD);
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        return context;
    }

    public static void main(String[] arguments) throws Exception {
        SSLContext context = context();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        for (String version : new String[] {"TLSv1.3", "TLSv1.2"}) {
            try (var server = context.getServerSocketFactory().createServerSocket(0, 1, loopback);
                    var client = (SSLSocket) context.getSocketFactory().createSocket(loopback, server.getLocalPort())) {
                Thread sender = Thread.ofPlatform().start(() -> {
                    try (var accepted = server.accept()) {
                        accepted.getOutputStream().write("secret ".repeat(5000).getBytes());
                    } catch (Exception failure) {
                        System.out.println(failure);
                    }
                });
                client.setEnabledProtocols(new String[] {version});
                int hash = new String(client.getInputStream().readNBytes(35_000)).hashCode();
                System.out.println(client.getSession().getCipherSuite() + " " + client.getSession().getPeerPrincipal() + " " + hash);
                client.close();
                sender.join();
            }
        }
        TrustManagerFactory standard = TrustManagerFactory.getInstance("PKIX");
        standard.init((KeyStore) null);
        System.out.println(((X509TrustManager) standard.getTrustManagers()[0]).getAcceptedIssuers().length > 0);
    }
}
