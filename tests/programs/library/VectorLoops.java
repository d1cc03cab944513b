import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Strings, arrays and checksums of every length around the sizes of words and vectors. */
public class VectorLoops {
    static long digest;

    static void note(long value) {
        digest = digest * 1_000_003 + value;
    }

    static void report(String name) {
        System.out.println(name + " " + digest);
        digest = 0;
    }

    static String text(Random random, int length, char odd) {
        char[] chars = new char[length];
        for (int index = 0; index < length; index++) {
            chars[index] = (char) ('a' + random.nextInt(3));
        }
        if (length > 0) {
            chars[random.nextInt(length)] = odd;
        }
        return new String(chars);
    }

    static void strings(Random random, int length, char odd) {
        String text = text(random, length, odd);
        String other = text.replace(odd, 'b');
        note(text.hashCode());
        note(text.equals(other) ? 1 : text.equals(new String(text.toCharArray())) ? 2 : 3);
        note(text.compareTo(other));
        note(text.indexOf(odd));
        note(text.indexOf('c', length / 2));
        note(text.indexOf("abca", length / 3));
        note(text.indexOf(text.substring(length / 2)));
        note(new StringBuilder(text).append('\u20ac').append(other).toString().hashCode());
        note(Arrays.hashCode(text.toCharArray()));
        note(Arrays.hashCode(text.getBytes(StandardCharsets.ISO_8859_1)));
        note(Arrays.hashCode(text.getBytes(StandardCharsets.US_ASCII)));
        note(new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).hashCode());
        note(StandardCharsets.UTF_8.encode(text).hashCode());
    }

    static void arrays(Random random, int length) {
        int[] ints = random.ints(length).toArray();
        int[] changed = ints.clone();
        Arrays.fill(changed, random.nextInt(length + 1), length, -7);
        note(Arrays.hashCode(changed));
        note(Arrays.mismatch(ints, changed));
        note(Arrays.compare(ints, changed));
        double[] doubles = new double[length];
        Arrays.fill(doubles, Double.NaN);
        double[] otherNans = doubles.clone();
        Arrays.fill(otherNans, 0, length / 2, Double.longBitsToDouble(0x7ff8000000000001L));
        note(Arrays.mismatch(doubles, otherNans));
        double[] mixed = random.doubles(length, -2, 2).map(value -> Math.abs(value) > 1.5 ? Math.log(value) : Math.rint(value)).toArray();
        Arrays.sort(mixed, length / 8, length);
        Arrays.sort(changed);
        note(Arrays.hashCode(mixed) + Arrays.hashCode(changed) + Arrays.hashCode(random.longs(length).sorted().toArray()));
        note(Double.toHexString(Math.scalb((double) random.nextInt(1 + length * length) - 3, random.nextInt(-1100, 1030))).hashCode());
        ByteBuffer swapped = ByteBuffer.allocateDirect(4 * length + 1).position(1).order(ByteOrder.BIG_ENDIAN);
        swapped.asIntBuffer().put(ints);
        note(swapped.hashCode());
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        for (var encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder(), Base64.getMimeEncoder())) {
            String text = encoder.encodeToString(bytes);
            note(text.hashCode());
            for (var decoder : List.of(Base64.getDecoder(), Base64.getUrlDecoder(), Base64.getMimeDecoder())) {
                try {
                    note(Arrays.hashCode(decoder.decode(text)));
                } catch (IllegalArgumentException refused) {
                    note(refused.getMessage().hashCode());
                }
            }
        }
        for (Checksum sum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            sum.update(bytes, length / 4, length / 2);
            sum.update(length);
            sum.update(swapped.duplicate());
            note(sum.getValue());
        }
    }

    public static void main(String[] arguments) {
        Random random = new Random(1);
        for (char odd : "d\u007f\u0080\u00ff\u0100\uffff".toCharArray()) {
            for (int length = 0; length < 140; length++) {
                strings(random, length, odd);
            }
            report("strings with " + (int) odd);
        }
        for (int length = 0; length < 140; length++) {
            arrays(random, length);
        }
        report("arrays");
        try {
            Arrays.fill(new int[3], 2, 4, 0);
        } catch (ArrayIndexOutOfBoundsException expected) {
            System.out.println(expected);
        }
    }
}
