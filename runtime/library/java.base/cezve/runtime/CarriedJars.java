package cezve.runtime;

import cezve.runtime.arch.Linux;

/**
 * The class path as files, for code that scans it. Each entry seems to be a jar in a folder that does not exist, and is
 * written into memory when something first opens it.
 */
public final class CarriedJars {
    public static final String FOLDER = "/cezve/classpath";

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
            int fd = JavaHome.newFile(Containers.name(container));
            files[container] = JavaHome.written(fd, fd >= 0 && Containers.writeJar(container, fd));
        }
        // Opened anew, so that each reader has a position of its own.
        long link = Posix.string("/proc/self/fd/" + files[container]);
        return (int) Posix.call(Linux.OPENAT, Posix.AT_FDCWD, link, Posix.O_RDONLY | Posix.O_CLOEXEC, 0);
    }
}
