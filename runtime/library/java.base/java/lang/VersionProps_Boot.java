package java.lang;

import cezve.runtime.Added;

public final class VersionProps_Boot {
    private static String java_runtime_version;

    @Added
    public static String runtimeVersion() {
        return java_runtime_version;
    }
}
