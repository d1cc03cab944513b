package java.nio.charset;

import cezve.runtime.Added;
import cezve.runtime.Encodings;
import cezve.runtime.Expand;
import cezve.runtime.Fold;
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

    /** Any other charset is loaded by name, which takes an open executable. */
    @Expand
    public static Charset forName(String name) {
        Charset charset = standard(name);
        return charset != null ? charset : original$forName(name);
    }

    @Expand
    public static boolean isSupported(String name) {
        return standard(name) != null || original$isSupported(name);
    }

    @Added
    @Fold
    private static Charset standard(String name) {
        if ("UTF-8".equals(name)) {
            return UTF_8.INSTANCE;
        }
        // At run time the original's caches are faster.
        return name == null || !World.isBuilding() ? null : Encodings.among(name, UTF_8.INSTANCE,
                StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16,
                StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE);
    }

    private static native Charset original$forName(String name);

    private static native boolean original$isSupported(String name);
}
