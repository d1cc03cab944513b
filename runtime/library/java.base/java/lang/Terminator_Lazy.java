package java.lang;

/** Until a program has a shutdown hook, the default action of each signal does what the JDK's handlers would. */
final class Terminator_Lazy {
    static void setup() {}
}
