class Members {
    static int nowStatic;
    private int nowPrivate;
    final int nowFinal = Integer.parseInt("1");
    int nowInstance;
    static void staticMethod() {}
    private void privateMethod() {}
    void instanceMethod() {}
}
abstract class NowAbstract {}
interface NowInterface { static void call() {} }
final class NowFinal {}
interface Grows { default void kept() {} void added(); }
interface Right { default String side() { return "right"; } }
class Drops { public void run() {} }
class Parent { String name() { return "parent"; } }
class Middle extends Parent { @Override String name() { return "middle"; } }
class Calls { static void added(Grows target) { target.added(); } }
