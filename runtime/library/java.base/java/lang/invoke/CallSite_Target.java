package java.lang.invoke;

/** The field is final to Java code, and the JVM writes it. */
final class CallSite_Target {
    MethodHandle target;
}
