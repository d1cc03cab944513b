package cezve.runtime;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;

/** The authorities that the running machine trusts. The JDK's own list serves only a machine that has none. */
final class TrustStore {
    private static final String[] KEY_STORES = {"/etc/ssl/certs/java/cacerts", "/etc/pki/java/cacerts"};
    private static final String[] BUNDLES = {
        "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"
    };

    private static volatile byte[] contents;

    private TrustStore() {}

    /** In the form of {@code lib/security/cacerts}. */
    static byte[] contents() {
        return contents != null ? contents : (contents = find());
    }

    private static byte[] find() {
        for (String path : KEY_STORES) {
            if (Descriptors.contents(path) instanceof byte[] store) {
                return store;
            }
        }
        for (String path : BUNDLES) {
            if (Descriptors.contents(path) instanceof byte[] bundle) {
                try {
                    return toKeyStore(bundle);
                } catch (GeneralSecurityException | IOException failure) {
                    throw new SecurityException("cannot read the certificates in " + path, failure);
                }
            }
        }
        return Resources.ofJavaHome("lib/security/cacerts");
    }

    private static byte[] toKeyStore(byte[] bundle) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(bundle))) {
            store.setCertificateEntry("system-" + store.size(), authority);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        store.store(bytes, "changeit".toCharArray());
        return bytes.toByteArray();
    }
}
