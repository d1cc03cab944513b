/** Commits the misuse of JNI that its argument names. */
public class Main {
    final int constant = Integer.parseInt("1");
    int number;
    String text;

    static native void keep(Object argument);

    native String misuse(String name, int[] values);

    static void take(String text) {}

    public static void main(String[] args) {
        System.loadLibrary("misuse");
        keep(new Object());
        new Main().misuse(args[0], new int[4]);
        System.out.println("survived");
    }
}
