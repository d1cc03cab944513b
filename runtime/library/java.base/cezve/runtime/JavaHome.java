package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.util.TreeSet;
import jdk.internal.misc.Unsafe;

/**
 * The files that the JDK reads from {@code java.home}. That folder does not exist: opening one of its files gives a
 * file in memory with the bytes that the executable carries.
 */
public final class JavaHome {
    public static final String PATH = "/cezve/jdk";

    /** Its number among the {@link Containers}. */
    private static final int CONTAINER = 1;

    private static final int O_PATH = 010000000;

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
        return home != null && reading && isInside(path, PATH) ? home.open(CStrings.stringAt(path)) : -1;
    }

    public static boolean has(long path) {
        int fd = open(path, Posix.O_RDONLY);
        return fd >= 0 && Posix.close(fd) == 0;
    }

    /** The names in one of its folders, or null for any other path. */
    public static String[] list(String path) {
        String folder = path + "/";
        if (!World.isOpen() || !folder.startsWith(PATH + "/")) {
            return null;
        }
        TreeSet<String> names = new TreeSet<>();
        for (String file : Containers.paths(CONTAINER)) {
            String whole = PATH + "/" + file + "/";
            if (whole.startsWith(folder) && !whole.equals(folder)) {
                names.add(whole.substring(folder.length(), whole.indexOf('/', folder.length())));
            }
        }
        return names.isEmpty() ? null : names.toArray(new String[0]);
    }

    private static boolean isInside(long path, String folder) {
        for (int index = 0; index < folder.length(); index++) {
            if (Unsafe.getUnsafe().getByte(path + index) != folder.charAt(index)) {
                return false;
            }
        }
        byte next = Unsafe.getUnsafe().getByte(path + folder.length());
        return next == '/' || next == 0;
    }

    private int open(String path) {
        byte[] contents = path.equals(PATH) ? null : contents(path.substring(PATH.length() + 1));
        if (contents == null) {
            // A descriptor that has a folder's status, and serves for nothing else.
            return list(path) == null ? -1 : (int) Posix.call(Linux.OPENAT, Posix.AT_FDCWD, Posix.string("/"), O_PATH);
        }
        int fd = newFile("java.home");
        return written(fd, Posix.call(Linux.PWRITE, fd, Posix.address(contents), contents.length, 0) == contents.length);
    }

    /** A descriptor for a new file in memory, or a negative number. */
    static int newFile(String name) {
        return (int) Posix.call(Linux.MEMFD_CREATE, Posix.string(name), 0);
    }

    /** The descriptor of a new file that is whole, or else a negative number. */
    static int written(int fd, boolean isWhole) {
        if (fd >= 0 && !isWhole) {
            Posix.close(fd);
            return -1;
        }
        // The JDK reads a file again when its time changes.
        Posix.call(Linux.UTIMENSAT, fd, 0, Posix.address(new long[4]), 0);
        return fd;
    }

    private static byte[] contents(String name) {
        return switch (name) {
            case "conf/net.properties" -> Resources.ofJavaHome("conf/net.properties");
            case "conf/security/java.security" -> Resources.ofJavaHome("conf/security/java.security");
            case "lib/security/cacerts" -> World.isOpen() ? TrustStore.contents() : null;
            default -> World.isOpen() ? Resources.ofJavaHome(name) : null;
        };
    }

    /** The time-zone database, which the JDK has two readers for. */
    public static DataInputStream timeZones() {
        return new DataInputStream(new ByteArrayInputStream(Resources.ofJavaHome("lib/tzdb.dat")));
    }
}
