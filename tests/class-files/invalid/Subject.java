import java.util.AbstractList;
import java.util.List;

/** Has a little of every kind of instruction, for the driver to damage. */
public class Subject extends AbstractList<Object> implements Cloneable {
    private final long wide;
    private Number[][] table = new Integer[2][3];
    static double shared;

    Subject(boolean flag, long wide) {
        this(flag ? new StringBuilder(flag ? "a" : "b") : "c", wide);
    }

    Subject(CharSequence text, long wide) {
        this.wide = wide + text.length();
    }

    @Override
    public Object get(int index) {
        Number number = index > 0 ? (Number) Integer.valueOf(index) : (Number) Double.valueOf(shared++);
        switch (index) {
            case 1: return table[index][index] = number;
            case 2: return new byte[] {(byte) index}[0] + new boolean[index].length;
            case 3: return number instanceof Comparable ? number.intValue() : wide << index;
            default: return super.toString();
        }
    }

    @Override
    public int size() {
        long[] sums = new long[modCount++];
        for (int index = 0; index < sums.length; index++) {
            sums[index] += (long) (index * 1.5f) ^ wide;
        }
        return sums.clone().length;
    }

    synchronized float guarded(List<String> names, double limit) throws CloneNotSupportedException {
        try {
            synchronized (names) {
                return names.isEmpty() || limit < shared ? ((Subject) clone()).size() : -names.get(0).charAt(1);
            }
        } catch (IllegalStateException | ArithmeticException e) {
            throw new Error(e);
        } finally {
            shared = limit;
        }
    }
}
