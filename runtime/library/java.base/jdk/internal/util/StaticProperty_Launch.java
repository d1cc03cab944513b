package jdk.internal.util;

import cezve.runtime.Added;
import cezve.runtime.JavaHome;
import cezve.runtime.Launch;
import cezve.runtime.World;
import cezve.runtime.arch.Linux;

/** The original copies the properties while the JDK boots, which is too early. */
final class StaticProperty_Launch {
    @Added
    private static String userDir;

    static void clinit$() {}

    public static String javaHome() {
        return JavaHome.mount();
    }

    public static String userDir() {
        if (World.isBuilding()) {
            return Launch.property("user.dir");
        }
        String known = userDir;
        return known != null ? known : (userDir = Launch.property("user.dir"));
    }

    public static String userHome() {
        return Launch.property("user.home");
    }

    public static String userName() {
        return Launch.property("user.name");
    }

    public static String javaLibraryPath() {
        return Launch.property("java.library.path");
    }

    public static String javaIoTmpDir() {
        return Launch.property("java.io.tmpdir");
    }

    public static String sunBootLibraryPath() {
        return JavaHome.PATH + "/lib";
    }

    public static String jdkSerialFilter() {
        return Launch.property("jdk.serialFilter");
    }

    public static String jdkSerialFilterFactory() {
        return Launch.property("jdk.serialFilterFactory");
    }

    public static String nativeEncoding() {
        return Launch.property("native.encoding");
    }

    public static String fileEncoding() {
        return Launch.property("file.encoding");
    }

    public static String jnuEncoding() {
        return Launch.property("sun.jnu.encoding");
    }

    public static String javaPropertiesDate() {
        return Launch.property("java.properties.date");
    }

    public static String javaLocaleUseOldISOCodes() {
        return Launch.property("java.locale.useOldISOCodes", "");
    }

    public static String osName() {
        return "Linux";
    }

    public static String osArch() {
        return Linux.PROCESSOR;
    }

    public static String osVersion() {
        return Launch.property("os.version");
    }
}
