package jdk.internal.misc;

import cezve.runtime.CStrings;
import cezve.runtime.Launch;
import cezve.runtime.Libc;
import cezve.runtime.Options;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;

public final class VM_Process {
    /** What the JDK was booted with. */
    public static Map<String, String> savedProps;

    /** The original also derives limits, which belong to the running process. */
    public static void saveProperties(Map<String, String> properties) {
        savedProps = properties;
    }

    public static String getSavedProperty(String key) {
        return Launch.property(key);
    }

    public static Map<String, String> getSavedProperties() {
        return Collections.unmodifiableMap(Launch.properties());
    }

    public static long maxDirectMemory() {
        String limit = Launch.option("sun.nio.MaxDirectMemorySize");
        return limit == null || limit.isEmpty() || limit.equals("-1") ? Runtime.getRuntime().maxMemory() : Long.parseLong(limit);
    }

    private static void initialize() {}

    public static long getuid() {
        return Posix.call(Linux.GETUID);
    }

    public static long geteuid() {
        return Posix.call(Linux.GETEUID);
    }

    public static long getgid() {
        return Posix.call(Linux.GETGID);
    }

    public static long getegid() {
        return Posix.call(Linux.GETEGID);
    }

    /** The nanoseconds since a time, or -1 if that is more than 2³² seconds away. */
    public static long getNanoTimeAdjustment(long epochSecond) {
        long now = Libc.clock(0);
        return Math.abs(now / 1_000_000_000 - epochSecond) >> 32 != 0 ? -1 : now - epochSecond * 1_000_000_000;
    }

    public static String[] getRuntimeArguments() {
        ArrayList<String> arguments = new ArrayList<>();
        for (byte[] option; (option = Options.property(arguments.size())) != null; ) {
            arguments.add("-D" + CStrings.decode(option));
        }
        return arguments.toArray(new String[0]);
    }
}
