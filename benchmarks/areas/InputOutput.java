import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

/** Streams, files, buffers and compression. */
public class InputOutput {
    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.timeSizes("lines", size -> {
            byte[] bytes = String.join("\n", Bench.words(size)).getBytes(UTF_8);
            return () -> new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8)).lines().count();
        });
        bench.timeSizes("printing", size -> {
            String[] words = Bench.words(size);
            return () -> {
                var bytes = new ByteArrayOutputStream();
                try (PrintStream out = new PrintStream(bytes, false, UTF_8)) {
                    for (String word : words) out.println(word);
                }
                return bytes.size();
            };
        });
        bench.timeSizes("data", size -> {
            int[] numbers = Bench.numbers(size);
            return () -> {
                var bytes = new ByteArrayOutputStream();
                var out = new DataOutputStream(bytes);
                for (int number : numbers) out.writeInt(number);
                var in = new DataInputStream(new BufferedInputStream(new ByteArrayInputStream(bytes.toByteArray())));
                long sum = 0;
                for (int index = 0; index < size; index++) sum += in.readInt();
                return sum;
            };
        });
        bench.timeSizes("scanner", size -> {
            String text = Bench.text(size);
            return () -> new Scanner(text).tokens().count();
        });
        bench.timeSizes("file", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            Path file = Files.createTempFile("bench", null);
            file.toFile().deleteOnExit();
            Files.write(file, bytes);
            return () -> Files.readString(file).length() + Files.size(file);
        });
        bench.timeSizes("directBuffer", size -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(size * 8);
            return () -> {
                buffer.clear();
                for (int index = 0; index < size; index++) buffer.putLong(index);
                long sum = 0;
                for (int index = 0; index < size; index++) sum += buffer.getInt(index * 8 + 4);
                return sum;
            };
        });
        bench.timeSizes("base64", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> Base64.getDecoder().decode(Base64.getEncoder().encode(bytes)).length;
        });
        bench.timeSizes("gzip", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> {
                var packed = new ByteArrayOutputStream();
                try (var out = new GZIPOutputStream(packed)) {
                    out.write(bytes);
                }
                try (var in = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
                    return in.readAllBytes().length;
                }
            };
        });
        bench.timeSizes("checksum", size -> {
            byte[] bytes = Bench.text(size).getBytes(UTF_8);
            return () -> {
                CRC32 checksum = new CRC32();
                checksum.update(bytes);
                return checksum.getValue();
            };
        });
    }
}
