package java.lang;

import cezve.runtime.Added;
import jdk.internal.misc.VM;
import jdk.internal.module.ModuleBootstrap;

public final class System_Boot {
    static ModuleLayer bootLayer;

    public static native void initPhase1();

    public static native void initPhase3();

    /** The second phase, with its exception left for the compiler to report. */
    @Added
    public static void bootModules() {
        bootLayer = ModuleBootstrap.boot();
        VM.initLevel(2);
    }
}
