package jdk.internal.util;

import cezve.runtime.JavaHome;
import cezve.runtime.arch.Linux;

/** The properties that the JDK is booted with. None is the build machine's; {@link Launch} finds the real ones. */
final class SystemProps$Raw_Boot {
    private static int FIXED_LENGTH;

    private static String[] vmProperties() {
        return new String[] {
            "java.home", JavaHome.PATH,
            "java.class.path", "",
            "java.library.path", "",
            "java.io.tmpdir", "/tmp",
            "sun.boot.library.path", JavaHome.PATH + "/lib",
            "java.vm.name", "Cezve 64-Bit VM",
            "java.vm.vendor", "Cezve",
            "java.vm.info", "ahead-of-time",
            "java.vm.version", VersionProps_Boot.runtimeVersion(),
            "java.vm.specification.name", "Java Virtual Machine Specification",
            "java.vm.specification.vendor", "Oracle Corporation",
            "java.vm.specification.version", "25",
            "jdk.debug", "release",
            "os.name", "Linux",
            "os.arch", Linux.PROCESSOR,
            "os.version", "",
            "file.separator", "/",
            "path.separator", ":",
            "line.separator", "\n",
            "sun.arch.data.model", "64",
            "sun.cpu.endian", "little",
            "sun.io.unicode.encoding", "UnicodeLittle",
            "user.dir", "/",
            "user.home", "?",
            "user.name", "?",
            "user.language", "en",
            "native.encoding", "UTF-8",
            "sun.jnu.encoding", "UTF-8",
            "stdin.encoding", "UTF-8",
            "stdout.encoding", "UTF-8",
            "stderr.encoding", "UTF-8",
        };
    }

    private static String[] platformProperties() {
        return new String[FIXED_LENGTH];
    }
}
