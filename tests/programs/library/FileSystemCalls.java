import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Files, channels, mappings and the watch service, with the exceptions of their failures. */
public class FileSystemCalls {
    static Path root;

    static void show(String name, Callable<Object> action) {
        Object result;
        try {
            result = action.call();
        } catch (Exception failure) {
            result = failure;
        }
        System.out.println(name + ": " + String.valueOf(result).replace(root.toString(), "ROOT"));
    }

    static void oldFiles() throws IOException {
        File file = root.resolve("old").toFile();
        show("missing", () -> new FileInputStream(file));
        show("folder", () -> new FileOutputStream(root.toFile()));
        show("create", () -> List.of(file.createNewFile(), file.createNewFile(), file.isFile(), file.canExecute()));
        show("time", () -> file.setLastModified(1_234_567_890_123L) + " " + file.lastModified());
        show("canonical", () -> new File(root + "/x/../old/./y").getCanonicalPath());
        try (RandomAccessFile access = new RandomAccessFile(file, "rw")) {
            access.writeUTF("h\u00e9llo");
            access.seek(100);
            access.writeLong(-2);
            access.setLength(104);
            show("length", () -> access.length() + " " + access.getFilePointer() + " " + access.read());
            show("seek", () -> { access.seek(-1); return null; });
        }
        try (FileInputStream in = new FileInputStream(file)) {
            show("skip", () -> in.skip(5) + " " + in.available() + " " + in.readAllBytes().length);
            in.close();
            show("closed", in::read);
        }
        show("rename", () -> file.renameTo(new File(file + "2")) + " " + Arrays.toString(root.toFile().list()));
        show("space", () -> root.toFile().getTotalSpace() > 0);
    }

    static void paths() throws IOException {
        Path file = Files.writeString(root.resolve("file"), "contents");
        Path link = Files.createSymbolicLink(root.resolve("link"), Path.of("file"));
        show("link", () -> Files.readSymbolicLink(link) + " " + link.toRealPath() + " " + Files.isSameFile(file, link));
        show("hard", () -> Files.getAttribute(Files.createLink(root.resolve("hard"), file), "unix:nlink"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
        Files.setLastModifiedTime(file, FileTime.from(java.time.Instant.ofEpochSecond(1_000_000_000, 123_456_789)));
        Path copy = Files.copy(file, root.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        show("copy", () -> new TreeMap<>(Files.readAttributes(copy, "unix:size,mode,lastModifiedTime,owner")));
        show("exists", () -> Files.createDirectory(file));
        show("not a folder", () -> Files.list(file));
        show("not empty", () -> Files.deleteIfExists(root));
        show("no parent", () -> Files.move(file, root.resolve("a/b")));
        show("store", () -> Files.getFileStore(root).getUsableSpace() > 0);
        show("walk", () -> Files.walk(root).map(root::relativize).sorted().toList());
    }

    static void channels() throws Exception {
        try (FileChannel channel = FileChannel.open(root.resolve("channel"), CREATE, READ, WRITE);
                FileChannel other = FileChannel.open(root.resolve("other"), CREATE, READ, WRITE)) {
            show("gather", () -> channel.write(new ByteBuffer[] {ByteBuffer.allocate(3), ByteBuffer.allocateDirect(5000)}));
            var mapped = channel.map(FileChannel.MapMode.READ_WRITE, 4100, 2000).load();
            mapped.put(7, (byte) 42);
            mapped.force();
            show("transfer", () -> channel.transferTo(4000, 10_000, other) + " " + Files.readAllBytes(root.resolve("other"))[107]);
            show("lock", () -> channel.lock(1, 2, false).isValid());
            show("overlap", channel::tryLock);
            show("truncate", () -> channel.truncate(10).size());
        }
        try (var channel = AsynchronousFileChannel.open(root.resolve("channel"))) {
            show("asynchronous", () -> channel.read(ByteBuffer.allocate(64), 4).get());
        }
        try (WatchService watcher = root.getFileSystem().newWatchService()) {
            root.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(root.resolve("watched"));
            show("watch", () -> watcher.take().pollEvents().getFirst().context());
        }
        URI archive = URI.create("jar:" + root.resolve("a.zip").toUri());
        try (var zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
            Files.writeString(zip.getPath("entry"), "zipped ".repeat(100));
        }
        try (var zip = FileSystems.newFileSystem(archive, Map.of())) {
            show("zip", () -> Files.readString(zip.getPath("entry")).length() + " " + Files.getAttribute(zip.getPath("entry"), "zip:compressedSize"));
        }
    }

    public static void main(String[] arguments) throws Exception {
        root = Files.createTempDirectory("calls").toRealPath();
        oldFiles();
        paths();
        channels();
        for (Path path : Files.walk(root).sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
        }
    }
}
