package jdk.internal.loader;

import cezve.runtime.World;
import java.net.URL;

final class URLClassPath_Boot {
    /** The class path is built in, so the application's loader does not search the build's working directory. */
    static URL toFileURL(String path) {
        return World.isBooting() ? null : original$toFileURL(path);
    }

    private static native URL original$toFileURL(String path);
}
