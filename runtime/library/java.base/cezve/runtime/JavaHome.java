package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import jdk.internal.misc.Unsafe;

/**
 * The files that the JDK reads from {@code java.home}. That folder does not exist: opening one of its files gives a
 * file in memory with the bytes that the executable carries.
 */
public final class JavaHome {
    public static final String PATH = "/cezve/jdk";

    /** Null until some code asks for the folder, so that a program with no such code carries none of the files. */
    private static JavaHome mounted;

    private JavaHome() {}

    public static String mount() {
        if (!World.isBuilding()) {
            mounted = new JavaHome();
        }
        return PATH;
    }

    /** A descriptor for the file at a path, or a negative number if the executable does not carry it. */
    public static int open(long path, int flags) {
        JavaHome home = World.isOpen() ? new JavaHome() : mounted;
        boolean reading = (flags & (Posix.O_WRONLY | Posix.O_RDWR)) == 0;
        if (World.isOpen() && reading && isInside(path, CarriedJars.FOLDER)) {
            return CarriedJars.open(CStrings.stringAt(path));
        }
        return home != null && reading && isInside(path, PATH) ? home.open(CStrings.stringAt(path + PATH.length() + 1)) : -1;
    }

    private static boolean isInside(long path, String folder) {
        for (int index = 0; index <= folder.length(); index++) {
            if (Unsafe.getUnsafe().getByte(path + index) != (index < folder.length() ? folder.charAt(index) : '/')) {
                return false;
            }
        }
        return true;
    }

    private int open(String name) {
        byte[] contents = contents(name);
        return contents == null ? -1 : fileWith(name, contents);
    }

    /** A descriptor for a new file in memory, or a negative number. */
    static int fileWith(String name, byte[] contents) {
        int fd = (int) Posix.call(Linux.MEMFD_CREATE, Posix.string(name), 0);
        if (fd >= 0 && Posix.call(Linux.PWRITE, fd, Posix.address(contents), contents.length, 0) != contents.length) {
            Posix.close(fd);
            return -1;
        }
        return fd;
    }

    private static byte[] contents(String name) {
        return switch (name) {
            case "conf/net.properties" -> Resources.ofJavaHome("conf/net.properties");
            case "conf/security/java.security" -> Resources.ofJavaHome("conf/security/java.security");
            default -> World.isOpen() ? Resources.ofJavaHome(name) : null;
        };
    }

    /** The time-zone database, which the JDK has two readers for. */
    public static DataInputStream timeZones() {
        return new DataInputStream(new ByteArrayInputStream(Resources.ofJavaHome("lib/tzdb.dat")));
    }
}
