import java.io.File;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

public class TemporaryFiles {
    public static void main(String[] arguments) throws Exception {
        Path file = Files.write(Files.createTempFile("lines", ".txt"), List.of("one", "two"));
        System.out.println(Files.readAllLines(file) + " " + Files.size(file));
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer start = ByteBuffer.allocateDirect(3);
            channel.read(start);
            System.out.println(StandardCharsets.UTF_8.decode(start.flip()));
        }
        System.out.println(new ProcessBuilder("rm", file.toString()).start().waitFor() + " " + Files.exists(file));
        System.out.println(File.createTempFile("old", null).delete() + " " + UUID.randomUUID().equals(UUID.randomUUID()));
    }
}
