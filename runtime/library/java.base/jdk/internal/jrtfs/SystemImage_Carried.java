package jdk.internal.jrtfs;

import java.io.IOException;

/** The JDK's modules are in the executable, not in a run-time image. */
final class SystemImage_Carried {
    static SystemImage open() throws IOException {
        return new CarriedImage();
    }
}
