package jdk.internal.vm;

final class ContinuationSupport_Stacks {
    private static boolean isSupported0() {
        return true;
    }
}
