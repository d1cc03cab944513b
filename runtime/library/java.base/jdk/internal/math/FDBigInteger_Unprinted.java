package jdk.internal.math;

final class FDBigInteger_Unprinted {
    /** Nothing prints one, and the original would give {@code BigInteger} to every program that parses a double. */
    @Override
    public String toString() {
        return "FDBigInteger";
    }
}
