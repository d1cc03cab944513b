import com.sun.jna.Callback;
import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.util.Arrays;

public class UseJna {
    @Structure.FieldOrder({"quotient", "remainder"})
    public static class Division extends Structure implements Structure.ByValue {
        public int quotient, remainder;
    }

    public interface Comparison extends Callback {
        int invoke(Pointer first, Pointer second);
    }

    public interface Libc extends Library {
        int snprintf(byte[] buffer, long size, String format, Object... arguments);

        Division div(int dividend, int divisor);

        void qsort(int[] values, long count, long size, Comparison comparison);

        int close(int descriptor) throws LastErrorException;
    }

    static class Direct {
        static {
            Native.register("m");
        }

        static native double hypot(double x, double y);
    }

    public static void main(String[] args) {
        Libc libc = Native.load("c", Libc.class);
        byte[] text = new byte[64];
        libc.snprintf(text, text.length, "%s %d %.1f", "variadic", 7, 2.5);
        System.out.println(Native.toString(text));
        Division division = libc.div(47, 10);
        System.out.println(division.quotient + " " + division.remainder + " " + Direct.hypot(3, 4));
        int[] values = {5, -3, 9, 0, 2};
        libc.qsort(values, values.length, 4, (first, second) -> Integer.compare(first.getInt(0), second.getInt(0)));
        System.out.println(Arrays.toString(values));
        try {
            libc.close(-1);
        } catch (LastErrorException e) {
            System.out.println(e.getErrorCode());
        }
    }
}
