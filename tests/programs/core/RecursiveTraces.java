/** Stack traces have every frame of a recursion that is inlined into itself. */
public class RecursiveTraces {
    static int capture() {
        int count = 0;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            count += frame.getMethodName().equals("descend") ? 1 : 0;
        }
        return count;
    }

    static int descend(int n) {
        return n == 0 ? capture() : descend(n - 1);
    }

    public static void main(String[] args) {
        for (int n = args.length; n < 12; n++) {
            System.out.println(descend(n));
        }
    }
}
