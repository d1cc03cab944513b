/** Throwing and catching. The size is the number of throws. */
public class Exceptions {
    static int descend(int depth, int value) {
        if (depth == 0) throw new IllegalStateException("bottom");
        return descend(depth - 1, value) + 1;
    }

    public static void main(String[] names) {
        Bench bench = new Bench(names);
        bench.timeSizes("caught", size -> () -> {
            long sum = 0;
            for (int index = 0; index < size; index++) {
                try {
                    sum += descend(5, index);
                } catch (IllegalStateException failure) {
                    sum += failure.getMessage().length();
                }
            }
            return sum;
        });
        bench.timeSizes("numberFormat", size -> {
            String[] words = Bench.words(size);
            return () -> {
                long sum = 0;
                for (String word : words) {
                    try {
                        sum += Integer.parseInt(word);
                    } catch (NumberFormatException failure) {
                        sum++;
                    }
                }
                return sum;
            };
        });
        bench.timeSizes("traces", size -> () -> {
            long sum = 0;
            for (int index = 0; index < size / 10; index++) sum += new Throwable().getStackTrace()[0].getLineNumber();
            return sum;
        });
    }
}
