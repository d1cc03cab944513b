package jdk.internal.misc;

/** HotSpot overwrites these after the initialiser has run. */
final class UnsafeConstants_Machine {
    static int ADDRESS_SIZE0;
    static int PAGE_SIZE;
    static boolean UNALIGNED_ACCESS;

    static void clinit$() {
        ADDRESS_SIZE0 = 8;
        PAGE_SIZE = 4096;
        UNALIGNED_ACCESS = true;
    }
}
