package java.nio.charset;

import cezve.runtime.Encodings;
import cezve.runtime.Launch;
import cezve.runtime.World;
import sun.nio.cs.UTF_8;

public final class Charset_Lookup {
    public String[] aliases;
    private static Charset defaultCharset;

    public static Charset defaultCharset() {
        if (World.isBuilding()) {
            Launch.require();
            return UTF_8.INSTANCE;
        }
        Charset known = defaultCharset;
        return known != null ? known : (defaultCharset = Encodings.ofProperty("file.encoding"));
    }
}
