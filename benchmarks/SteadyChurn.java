import java.util.SplittableRandom;

/**
 * Keeps a fixed amount of data alive, and replaces it at random while making short-lived garbage. The arguments are the
 * live megabytes and how many times over they are replaced. Run it with a collection log to see the pauses.
 */
public class SteadyChurn {
    /** Ten of these and their arrays take about a kilobyte. */
    record Item(Item next, long key, byte[] data) {}

    static final int ITEMS = 10, GARBAGE_PER_ENTRY = 4;

    static Item entry(SplittableRandom random) {
        Item head = null;
        for (int index = 0; index < ITEMS; index++) head = new Item(head, random.nextLong(), new byte[16 + random.nextInt(70)]);
        return head;
    }

    static long sum(Item item) {
        long sum = 0;
        for (; item != null; item = item.next) sum += item.key + item.data.length;
        return sum;
    }

    public static void main(String[] args) {
        Item[] table = new Item[Integer.parseInt(args[0]) << 10];
        SplittableRandom random = new SplittableRandom(1);
        long start = System.nanoTime(), checksum = 0;
        for (int index = 0; index < table.length; index++) table[index] = entry(random);
        for (long left = table.length * Long.parseLong(args[1]); left > 0; left--) {
            table[random.nextInt(table.length)] = entry(random);
            for (int count = 0; count < GARBAGE_PER_ENTRY; count++) checksum += sum(entry(random));
        }
        for (Item entry : table) checksum += sum(entry);
        System.out.println(checksum);
        System.err.println("milliseconds: " + (System.nanoTime() - start) / 1_000_000);
    }
}
