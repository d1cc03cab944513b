package cezve.runtime;

import cezve.runtime.arch.Linux;

/** What {@code /proc} says about a process. The start is in milliseconds of the epoch. */
public record ProcessStatus(long parent, long cpuNanos, long start) {
    /** The kernel shows times in hundredths of a second, whatever its own tick. */
    private static final long TICK_MILLIS = 10;

    private static final int CLOCK_BOOTTIME = 7;
    private static final long BOOT_MILLIS = bootMillis();

    /** Null if there is no such process. */
    public static ProcessStatus of(long pid) {
        byte[] bytes = Descriptors.contents("/proc/" + pid + "/stat");
        if (bytes == null || bytes.length == 0) {
            return null;
        }
        // The second field is the command, in brackets, and may hold anything.
        String line = Encodings.latin1(bytes);
        String fields = line.substring(line.lastIndexOf(')') + 2);
        long cpuTicks = field(fields, 11) + field(fields, 12);
        return new ProcessStatus(field(fields, 1), cpuTicks * TICK_MILLIS * 1_000_000, BOOT_MILLIS + field(fields, 19) * TICK_MILLIS);
    }

    /** The time since this process started, or zero without {@code /proc}. */
    public static long ageMillis() {
        ProcessStatus own = of(Posix.call(Linux.GETPID));
        return own == null ? 0 : Libc.clock(CLOCK_BOOTTIME) / 1_000_000 - (own.start - BOOT_MILLIS);
    }

    private static long field(String fields, int index) {
        int start = 0;
        for (int skipped = 0; skipped < index; skipped++) {
            start = fields.indexOf(' ', start) + 1;
        }
        return Long.parseLong(fields.substring(start, fields.indexOf(' ', start)));
    }

    private static long bootMillis() {
        String text = Descriptors.contents("/proc/stat") instanceof byte[] bytes ? Encodings.latin1(bytes) : "";
        int line = text.indexOf("\nbtime ");
        return line < 0 ? 0 : 1000 * field(text.substring(line + 1).replace('\n', ' '), 1);
    }
}
