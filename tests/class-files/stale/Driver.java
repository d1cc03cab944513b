/** Compiled against `before`, and run against `after`. Each error comes where the JVM throws it, and no earlier. */
public class Driver {
    static class Old implements Grows {}
    static class Torn implements Left, Right {}
    static class Heir extends NowFinal {}
    static class Child extends Middle { @Override String name() { return "child of " + super.name(); } }

    static Object nothing;

    static void attempt(int step) {
        switch (step) {
            case 0 -> Gone.call();
            case 1 -> System.out.println(nothing instanceof Gone);
            case 2 -> System.out.println(new Object() instanceof Gone);
            case 3 -> System.out.println(new Gone[0].length);
            case 4 -> System.out.println(Gone.class);
            case 5 -> new Orphan();
            case 6 -> System.out.println(new Members().removedField);
            case 7 -> System.out.println(new Members().nowStatic);
            case 8 -> System.out.println(new Members().nowPrivate);
            case 9 -> new Members().nowFinal = 2;
            case 10 -> System.out.println(Members.nowInstance);
            case 11 -> new Members().removedMethod();
            case 12 -> new Members().staticMethod();
            case 13 -> new Members().privateMethod();
            case 14 -> Members.instanceMethod();
            case 15 -> new NowAbstract();
            case 16 -> NowInterface.call();
            case 17 -> new Heir();
            case 18 -> Calls.added(new Old());
            case 19 -> System.out.println(new Torn().side());
            case 20 -> ((Dropped) new Drops()).run();
            case 21 -> System.out.println(new Child().name());
            case 22 -> System.out.println(((Runnable) Gone::call) != null);
            case 23 -> System.out.println((Gone) nothing == null);
            default -> Catcher.run();
        }
    }

    static class Catcher {
        static void run() {
            try {
                System.out.println("not reached");
            } catch (GoneException absent) {
                System.out.println("caught");
            }
        }
    }

    public static void main(String[] args) {
        for (int step = 0; step <= 24; step++) {
            try {
                attempt(step);
            } catch (LinkageError error) {
                // HotSpot ends some messages with where each class comes from.
                System.out.println(step + ": " + error.toString().split(" \\(")[0]);
            }
        }
    }
}
