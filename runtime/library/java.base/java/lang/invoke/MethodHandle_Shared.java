package java.lang.invoke;

/** A copy of a form for one handle pays off only under a just-in-time compiler. */
final class MethodHandle_Shared {
    void maybeCustomize() {}

    void customize() {}
}
