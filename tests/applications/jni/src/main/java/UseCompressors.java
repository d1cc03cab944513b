import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;

public class UseCompressors {
    public static void main(String[] args) throws IOException {
        byte[] data = new byte[4 << 20];
        Random random = new Random(1);
        for (int index = 0; index < data.length; index++) {
            data[index] = (byte) (index < 100 || random.nextInt(20) == 0 ? random.nextInt(26) : data[index - 100]);
        }

        byte[] packed = Zstd.compress(data, 5);
        System.out.println("zstd " + Arrays.hashCode(packed) + " " + Arrays.equals(Zstd.decompress(packed, data.length), data));
        ByteArrayOutputStream streamed = new ByteArrayOutputStream();
        try (ZstdOutputStream out = new ZstdOutputStream(streamed)) {
            out.write(data);
        }
        try (ZstdInputStream in = new ZstdInputStream(new ByteArrayInputStream(streamed.toByteArray()))) {
            System.out.println("stream " + streamed.size() + " " + Arrays.equals(in.readAllBytes(), data));
        }
        System.out.println("direct " + Zstd.compress(ByteBuffer.allocateDirect(data.length).put(data).flip(), 1).remaining());
        try {
            Zstd.decompress(data, 100);
        } catch (ZstdException e) {
            System.out.println(e.getMessage());
        }

        LZ4Factory lz4 = LZ4Factory.nativeInstance();
        packed = lz4.highCompressor().compress(data);
        System.out.println(lz4 + " " + packed.length + " " + Arrays.equals(lz4.fastDecompressor().decompress(packed, data.length), data));
        System.out.println(XXHashFactory.nativeInstance().hash64().hash(data, 0, data.length, 7));
    }
}
