/** Gets into the kind of trouble that its argument names. */
public class Troubled {
    static volatile Object sink;

    static void crash() throws ReflectiveOperationException {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        ((sun.misc.Unsafe) field.get(null)).setMemory(8, 4096, (byte) 1);
    }

    static void spin() {
        System.out.println("ready");
        while (sink == null) {}
    }

    static void sleep() throws InterruptedException {
        System.out.println("ready");
        Thread.sleep(600_000);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "crash" -> crash();
            case "spin" -> spin();
            case "sleep" -> sleep();
            default -> {
                for (int index = 0; index < 20_000; index++) sink = new byte[1000];
                System.gc();
                System.out.println(Runtime.getRuntime().maxMemory());
            }
        }
    }
}
