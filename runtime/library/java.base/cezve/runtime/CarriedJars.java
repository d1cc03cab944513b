package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.jar.JarFile;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipEntry_Time;
import java.util.zip.ZipOutputStream;

/**
 * The class path as files, for code that scans it. Each entry seems to be a jar in a folder that does not exist, and is
 * written into memory when something first opens it.
 */
public final class CarriedJars {
    public static final String FOLDER = "/cezve/classpath";
    /** For what has no time in a jar: 1 February 1980, in the zip format. */
    private static final int TIME = (2 << 5 | 1) << 16;

    /** The descriptor of each container's file, or zero. */
    private static int[] files;

    private CarriedJars() {}

    static String pathOf(int container) {
        String name = Containers.name(container);
        return FOLDER + "/" + (container - Containers.firstOnClassPath()) + "/" + name + (Containers.isFolder(container) ? ".jar" : "");
    }

    /** The container whose jar has this path, or -1. */
    static int containerAt(String path) {
        int end = path.indexOf('/', FOLDER.length() + 1);
        if (end < 0 || !path.startsWith(FOLDER)) {
            return -1;
        }
        try {
            int first = Containers.firstOnClassPath();
            int index = Integer.parseInt(path, FOLDER.length() + 1, end, 10);
            return index >= 0 && index < Containers.count() - first && pathOf(first + index).equals(path) ? first + index : -1;
        } catch (NumberFormatException other) {
            return -1;
        }
    }

    /** The value of {@code java.class.path}. */
    public static String classPath() {
        StringBuilder paths = new StringBuilder();
        for (int container = Containers.firstOnClassPath(); container < Containers.count(); container++) {
            paths.append(paths.isEmpty() ? "" : ":").append(pathOf(container));
        }
        return paths.toString();
    }

    /** A new descriptor for the jar at a path, or a negative number. */
    static synchronized int open(String path) {
        int container = containerAt(path);
        if (container < 0) {
            return -1;
        }
        if (files == null) {
            files = new int[Containers.count()];
        }
        if (files[container] <= 0) {
            files[container] = JavaHome.fileWith(Containers.name(container), jarOf(container));
        }
        // Opened anew, so that each reader has a position of its own.
        long link = Posix.string("/proc/self/fd/" + files[container]);
        return (int) Posix.call(Linux.OPENAT, Posix.AT_FDCWD, link, Posix.O_RDONLY | Posix.O_CLOEXEC, 0);
    }

    private static byte[] jarOf(int container) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            HashSet<String> written = new HashSet<>();
            // A reader of streams looks for the manifest only at the start.
            add(jar, written, container, JarFile.MANIFEST_NAME);
            for (String path : Containers.paths(container)) {
                add(jar, written, container, path);
            }
        } catch (IOException impossible) {
            throw new InternalError(impossible);
        }
        return bytes.toByteArray();
    }

    private static void add(ZipOutputStream jar, HashSet<String> written, int container, String path) throws IOException {
        byte[] contents = Containers.read(container, path);
        if (contents != null && written.add(path)) {
            for (int slash = 0; (slash = path.indexOf('/', slash) + 1) > 0; ) {
                if (written.add(path.substring(0, slash))) {
                    store(jar, path.substring(0, slash), new byte[0], TIME);
                }
            }
            // A folder's times would make builds differ. Its classes count as newer than the sources beside them.
            int time = Containers.modified(container, path);
            store(jar, path, contents, time != 0 ? time : path.endsWith(".class") ? TIME + 1 : TIME);
        }
    }

    private static void store(ZipOutputStream jar, String path, byte[] contents, int time) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(contents);
        ZipEntry entry = new ZipEntry(path);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(contents.length);
        entry.setCrc(checksum.getValue());
        ((ZipEntry_Time) (Object) entry).xdostime = Integer.toUnsignedLong(time);
        jar.putNextEntry(entry);
        jar.write(contents);
    }
}
