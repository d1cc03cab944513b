package java.util;

import cezve.runtime.Added;
import cezve.runtime.CStrings;
import cezve.runtime.Descriptors;
import cezve.runtime.Libc;
import cezve.runtime.Posix;
import cezve.runtime.World;

final class TimeZone_Posix {
    /** The zone that {@code TZ} or {@code /etc/localtime} names. */
    private static String getSystemTimeZoneID(String javaHome) {
        String zone = CStrings.variable("TZ");
        if (zone == null || zone.isEmpty()) {
            String link = Posix.readLink("/etc/localtime");
            int folder = link == null ? -1 : link.indexOf("zoneinfo/");
            if (folder >= 0) {
                zone = link.substring(folder + "zoneinfo/".length());
            } else if (Descriptors.contents("/etc/timezone") instanceof byte[] name) {
                zone = CStrings.decode(name).trim();
            } else {
                return null;
            }
        }
        zone = zone.startsWith(":") ? zone.substring(1) : zone;
        return zone.startsWith("posix/") ? zone.substring("posix/".length()) : zone;
    }

    /** The present offset, for a zone that only the C library understands. */
    private static String getSystemGMTOffsetID() {
        long[] fields = new long[7];
        Libc.localtime_r(Posix.address(new long[] {System.currentTimeMillis() / 1000}), Posix.address(fields));
        long minutes = Math.abs(fields[5]) / 60;
        return minutes == 0 ? "GMT" : "GMT" + (fields[5] < 0 ? '-' : '+') + twoDigits(minutes / 60) + ':' + twoDigits(minutes % 60);
    }

    @Added
    private static String twoDigits(long number) {
        return (number < 10 ? "0" : "") + number;
    }

    static TimeZone getDefaultRef() {
        World.requireRunTime();
        return original$getDefaultRef();
    }

    public static void setDefault(TimeZone zone) {
        World.requireRunTime();
        original$setDefault(zone);
    }

    private static native TimeZone original$getDefaultRef();

    private static native void original$setDefault(TimeZone zone);
}
