package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.VM_Process;

/**
 * The system properties as they were when the process started: a {@code -D} option, or else what the machine says, or
 * else the value that the JDK was booted with. Each is worked out when it is asked for.
 */
public final class Launch {
    /** The properties that depend on the machine. */
    private static final String HOST_KEYS = "user.dir user.name user.home os.version java.library.path java.class.path"
            + " native.encoding sun.jnu.encoding stdin.encoding stdout.encoding stderr.encoding"
            + " user.language user.script user.country user.variant"
            + " user.language.format user.script.format user.country.format user.variant.format ";

    private Launch() {}

    /** Called before reading or writing process-wide state, which has stand-in values while the JDK boots. */
    public static void require() {
        if (!World.isBooting()) {
            World.requireRunTime();
        }
    }

    public static String property(String key) {
        if (World.isBuilding()) {
            if (!isFrozen(key)) {
                require();
            }
            return VM_Process.savedProps.get(key);
        }
        return switch (key) {
            case "native.encoding", "sun.jnu.encoding" -> HostLocale.encoding();
            case "file.encoding", "stdin.encoding", "stdout.encoding", "stderr.encoding" -> encoding(key);
            default -> option(key) instanceof String value ? value : ofHost(key);
        };
    }

    public static String property(String key, String otherwise) {
        String value = property(key);
        return value == null ? otherwise : value;
    }

    /** Every property. */
    public static Map<String, String> properties() {
        World.requireRunTime();
        HashMap<String, String> all = new HashMap<>(VM_Process.savedProps);
        for (int start = 0, end; (end = HOST_KEYS.indexOf(' ', start)) >= 0; start = end + 1) {
            refresh(all, HOST_KEYS.substring(start, end));
        }
        byte[] option;
        for (int index = 0; (option = Options.property(index)) != null; index++) {
            String text = CStrings.decode(option);
            int equals = text.indexOf('=');
            refresh(all, equals < 0 ? text : text.substring(0, equals));
        }
        return all;
    }

    private static void refresh(Map<String, String> all, String key) {
        String value = property(key);
        if (value == null) {
            all.remove(key);
        } else {
            all.put(key, value);
        }
    }

    /**
     * Whether a static initialiser may read the property at build time. These tune or debug the JDK itself, or cannot
     * differ on Linux, and waiting for them would leave the JDK's core classes to be initialised at run time.
     */
    private static boolean isFrozen(String key) {
        return key.startsWith("java.lang.") || key.startsWith("jdk.internal.") || key.startsWith("jdk.invoke.")
                || key.startsWith("jdk.reflect.") || key.startsWith("jdk.proxy.") || key.startsWith("sun.reflect.")
                || switch (key) {
                    case "file.separator", "path.separator", "java.locale.useOldISOCodes", "jdk.charset.GB18030",
                            "java.util.Arrays.useLegacyMergeSort", "java.util.secureRandomSeed",
                            "org.openjdk.java.util.stream.tripwire", "jdk.traceVirtualThreadLocals",
                            "jdk.disableSerialConstructorChecks", "jdk.preserveScopedValueCache", "stackwalk.debug",
                            "resource.bundle.debug", "locale.resources.debug", "jdk.incubator.vector.DEBUG",
                            "jdk.methodHandle.dumpMethodHandleInternals" -> true;
                    default -> false;
                };
    }

    /** Whether the JDK loads the class that a property names. Merely reading it would make every program open. */
    @Fold
    public static boolean namesClass(String key) {
        return key != null && switch (key) {
            case "java.util.concurrent.ForkJoinPool.common.threadFactory",
                    "java.util.concurrent.ForkJoinPool.common.exceptionHandler",
                    "java.nio.channels.spi.SelectorProvider",
                    "java.nio.channels.spi.AsynchronousChannelProvider",
                    "java.nio.channels.DefaultThreadPool.threadFactory", "java.time.zone.DefaultZoneRulesProvider" -> true;
            default -> false;
        };
    }

    /** The value of the last {@code -D} option with this key. */
    public static String option(String key) {
        String value = null;
        byte[] option;
        for (int index = 0; (option = Options.property(index)) != null; index++) {
            String text = CStrings.decode(option);
            if (text.equals(key)) {
                value = "";
            } else if (text.startsWith(key) && text.indexOf('=') == key.length()) {
                value = text.substring(key.length() + 1);
            }
        }
        return value;
    }

    /** The encoding that a property names, found without reaching the code for all the other properties. */
    static String encoding(String key) {
        String value = option(key);
        if (key.equals("file.encoding")) {
            return value == null ? "UTF-8" : value.equals("COMPAT") ? HostLocale.encoding() : value;
        }
        return value == null ? HostLocale.encoding() : value;
    }

    private static String ofHost(String key) {
        return switch (key) {
            case "user.dir" -> workingDirectory();
            case "user.name" -> userName();
            case "user.home" -> userHome();
            case "java.class.path" -> World.isOpen() ? CarriedJars.classPath() : "";
            case "os.version" -> Posix.uname(2);
            case "java.library.path" -> libraryPath();
            default -> ofHostLocale(key) instanceof String part ? part : VM_Process.savedProps.get(key);
        };
    }

    /** A part of the default locale, found without reaching the code for all the other properties. */
    public static String localePart(String key, String otherwise) {
        return option(key) instanceof String value ? value : ofHostLocale(key) instanceof String part ? part : otherwise;
    }

    private static String ofHostLocale(String key) {
        if (!key.startsWith("user.")) {
            return null;
        }
        if (!key.endsWith(".format")) {
            return HostLocale.part(HostLocale.LC_MESSAGES, key);
        }
        String base = key.substring(0, key.length() - ".format".length());
        String part = HostLocale.part(HostLocale.LC_CTYPE, base);
        return part == null || option(base) != null || part.equals(ofHostLocale(base)) ? null : part;
    }

    private static String workingDirectory() {
        byte[] path = Posix.workingDirectory();
        if (path == null) {
            throw new Error("Could not determine current working directory.");
        }
        return CStrings.decode(path);
    }

    private static String userName() {
        Account user = Account.user((int) Posix.call(Linux.GETUID));
        return user == null ? "?" : CStrings.decode(user.name());
    }

    private static String userHome() {
        Account user = Account.user((int) Posix.call(Linux.GETUID));
        String home = user == null || user.home().length < 2 ? CStrings.variable("HOME") : CStrings.decode(user.home());
        return home == null || home.isEmpty() ? "?" : home;
    }

    private static String libraryPath() {
        String standard = "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib";
        String own = CStrings.variable("LD_LIBRARY_PATH");
        return own == null ? standard : own + ":" + standard;
    }
}
