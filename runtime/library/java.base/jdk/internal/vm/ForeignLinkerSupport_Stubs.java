package jdk.internal.vm;

final class ForeignLinkerSupport_Stubs {
    private static boolean isSupported0() {
        return true;
    }
}
