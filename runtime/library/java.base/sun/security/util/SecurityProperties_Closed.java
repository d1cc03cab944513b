package sun.security.util;

import cezve.runtime.Added;
import cezve.runtime.Expand;
import cezve.runtime.Fold;
import cezve.runtime.Resources;
import cezve.runtime.World;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Properties;

/** A closed program cannot change the security properties, since the class that keeps them would make it open. */
final class SecurityProperties_Closed {
    @Expand
    public static String getOverridableProperty(String key) throws IOException {
        return World.isOpen() ? original$getOverridableProperty(key) : System.getProperty(key, configured(key));
    }

    @Added
    @Fold
    private static String configured(String key) throws IOException {
        Properties properties = new Properties();
        properties.load(new ByteArrayInputStream(Resources.ofJavaHome("conf/security/java.security")));
        return properties.getProperty(key);
    }

    private static native String original$getOverridableProperty(String key);
}
