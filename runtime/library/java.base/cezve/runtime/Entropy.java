package cezve.runtime;

import cezve.runtime.arch.Linux;
import java.security.SecureRandom;

/** The kernel's random numbers, for the names that the JDK makes up. The default generator needs the security providers. */
@SuppressWarnings("serial")
public final class Entropy extends SecureRandom {
    public Entropy() {
        super(null, null);
    }

    @Override
    public void nextBytes(byte[] bytes) {
        for (int filled = 0; filled < bytes.length; ) {
            long count = Posix.call(Linux.GETRANDOM, Posix.address(bytes) + filled, bytes.length - filled, 0);
            if (count < 0) {
                throw new InternalError("no random numbers: " + Posix.describe(count));
            }
            filled += (int) count;
        }
    }

    @Override
    public String toString() {
        return "getrandom";
    }
}
