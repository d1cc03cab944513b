package cezve.runtime;

/**
 * Functions of the C library that are more than a system call. Arguments are as in C, with pointers as addresses. One
 * that fails by setting {@code errno} returns a negated {@link Errno} instead.
 */
public final class Libc {
    private Libc() {}

    /** Nanoseconds on one of the kernel's clocks. */
    public static native long clock(int id);

    /** The address of the environment's first entry. */
    public static native long environment();

    /** {@code nl_langinfo} in the locale that the environment names, leaving the process's own locale alone. */
    public static native long localeInfo(int item);

    /** Makes writing to a closed pipe an error instead of fatal, unless the process has chosen otherwise. */
    public static native void survivePipes();

    /** The operating system's thread. */
    public static native long currentThread();

    /** Cuts short the system call that a thread is in. */
    public static native void interrupt(long thread);

    /**
     * Starts a program, and gives its process id. The arrays hold C strings, and the last two may be null to inherit.
     * The child gets the three descriptors as its standard ones, and no others.
     */
    public static native long spawn(
            byte[] program, byte[] arguments, byte[] environment, byte[] directory, int input, int output, int errors);

    public static native long strerror(long number);

    public static native long strlen(long string);

    public static native long getenv(long name);

    public static native long realpath(long path, long resolved);

    public static native long opendir(long path);

    public static native long fdopendir(long fd);

    public static native long readdir(long directory);

    public static native long closedir(long directory);

    public static native long getpwuid_r(long id, long entry, long buffer, long size, long result);

    public static native long getpwnam_r(long name, long entry, long buffer, long size, long result);

    public static native long getgrgid_r(long id, long entry, long buffer, long size, long result);

    public static native long getgrnam_r(long name, long entry, long buffer, long size, long result);

    public static native long localtime_r(long time, long fields);

    public static native long setmntent(long path, long mode);

    public static native long getmntent_r(long stream, long entry, long buffer, long size);

    public static native long endmntent(long stream);

    public static native long rewind(long stream);

    public static native long fgetc(long stream);

    public static native long getaddrinfo(long host, long service, long hints, long list);

    public static native long freeaddrinfo(long list);

    public static native long gai_strerror(long code);

    public static native long getnameinfo(
            long address, long addressSize, long host, long hostSize, long service, long serviceSize, long flags);

    public static native long getifaddrs(long list);

    public static native long freeifaddrs(long list);
}
