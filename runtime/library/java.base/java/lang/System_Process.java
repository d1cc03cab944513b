package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Expand;
import cezve.runtime.Launch;
import cezve.runtime.Libc;
import cezve.runtime.World;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintStream_Standard;
import java.util.Map;
import java.util.Properties;

/** The properties, standard streams and clocks of the running process. */
public final class System_Process {
    private static final int CLOCK_REALTIME = 0;
    private static final int CLOCK_MONOTONIC = 1;

    private static InputStream in;
    private static PrintStream out;
    private static PrintStream err;
    private static String lineSeparator;

    /** What the JDK was booted with. */
    private static Properties props;

    /** Null until the program changes a property, or asks for all of them. */
    @Added
    private static volatile Properties current;

    private static native void checkKey(String key);

    private static native Properties createProperties(Map<String, String> properties);

    /** Applies the options that the JDK would have read while booting. */
    @Added
    public static void applyOptions() {
        String separator = Launch.option("line.separator");
        if (separator != null) {
            lineSeparator = separator;
        }
        ((PrintStream_Standard) (Object) out).settleEncoding();
        ((PrintStream_Standard) (Object) err).settleEncoding();
    }

    static Properties get$props() {
        if (World.isBooting()) {
            return props;
        }
        World.requireRunTime();
        if (current == null) {
            Properties initial = createProperties(Launch.properties());
            synchronized (Launch.class) {
                if (current == null) {
                    current = initial;
                }
            }
        }
        return current;
    }

    @Expand
    public static String getProperty(String key) {
        if (!World.isOpen() && Launch.namesClass(key)) {
            refuse(key);
            return null;
        }
        return lookUp(key);
    }

    @Expand
    public static String getProperty(String key, String otherwise) {
        String value = getProperty(key);
        return value == null ? otherwise : value;
    }

    @Added
    private static String lookUp(String key) {
        checkKey(key);
        Properties table = World.isBooting() ? props : World.isBuilding() ? null : current;
        return table == null ? Launch.property(key) : table.getProperty(key);
    }

    @Added
    private static void refuse(String key) {
        if (lookUp(key) != null) {
            throw new UnsupportedOperationException("the property " + key
                    + " names a class, which a closed executable cannot load; build with --world open");
        }
    }

    public static void setProperties(Properties properties) {
        World.requireRunTime();
        current = properties;
    }

    static InputStream get$in() {
        Launch.require();
        return in;
    }

    static PrintStream get$out() {
        Launch.require();
        return out;
    }

    static PrintStream get$err() {
        Launch.require();
        return err;
    }

    private static void setIn0(InputStream stream) {
        Launch.require();
        in = stream;
    }

    private static void setOut0(PrintStream stream) {
        out = install(stream, "stdout.encoding");
    }

    private static void setErr0(PrintStream stream) {
        err = install(stream, "stderr.encoding");
    }

    @Added
    private static PrintStream install(PrintStream stream, String encodingKey) {
        Launch.require();
        if (World.isBooting()) {
            ((PrintStream_Standard) (Object) stream).deferEncoding(encodingKey);
        }
        return stream;
    }

    public static long currentTimeMillis() {
        return Math.floorDiv(Libc.clock(CLOCK_REALTIME), 1_000_000);
    }

    /** While it boots, the JDK only times itself. */
    public static long nanoTime() {
        return World.isBooting() ? 0 : Libc.clock(CLOCK_MONOTONIC);
    }

    public static String mapLibraryName(String name) {
        if (name.length() > 240) {
            throw new IllegalArgumentException("name too long");
        }
        return "lib" + name + ".so";
    }
}
