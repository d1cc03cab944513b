package jdk.internal.util.random;

import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;

/** The kernel's seeds are as good as those of {@code SecureRandom}, and need no security providers. */
final class RandomSupport_Seed {
    private static boolean secureRandomSeedRequested() {
        return false;
    }

    public static long initialSeed() {
        long[] seed = {RandomSupport.mixStafford13(System.nanoTime())};
        Posix.call(Linux.GETRANDOM, Posix.address(seed), Long.BYTES, 0);
        return seed[0];
    }
}
