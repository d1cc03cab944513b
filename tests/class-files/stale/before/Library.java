class Gone { static void call() {} }
class GoneException extends RuntimeException {}
class GoneParent {}
class Orphan extends GoneParent {}
class Members {
    int removedField;
    int nowStatic;
    int nowPrivate;
    int nowFinal;
    static int nowInstance;
    void removedMethod() {}
    void staticMethod() {}
    void privateMethod() {}
    static void instanceMethod() {}
}
class NowAbstract {}
class NowInterface { static void call() {} }
class NowFinal {}
interface Grows { default void kept() {} }
interface Left { default String side() { return "left"; } }
interface Right {}
interface Dropped { void run(); }
class Drops implements Dropped { public void run() {} }
class Parent { String name() { return "parent"; } }
class Middle extends Parent {}
class Calls { static void added(Grows target) {} }
