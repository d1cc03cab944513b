package java.lang;

import jdk.internal.misc.VM;

/** An executable carries none of the JDK's own native libraries: the runtime stands in for some, and lacks the rest. */
final class Runtime_Builtin {
    void loadLibrary0(Class<?> caller, String name) {
        if (caller == null || !VM.isSystemDomainLoader(caller.getClassLoader())) {
            original$loadLibrary0(caller, name);
            return;
        }
        switch (name) {
            case "extnet", "jaas", "management", "management_ext", "prefs", "rmi" -> {}
            // Colours, points and rasters load it, but are plain Java.
            case "awt" -> {}
            case "fontmanager", "javajpeg", "jsound", "lcms", "mlib_image" ->
                throw new UnsatisfiedLinkError("cezve does not support AWT, Swing, images, fonts or sound, which "
                        + caller.getName() + " needs");
            default ->
                throw new UnsatisfiedLinkError("cezve does not support the JDK's native library " + name + ", which "
                        + caller.getName() + " needs");
        }
    }

    private native void original$loadLibrary0(Class<?> caller, String name);
}
