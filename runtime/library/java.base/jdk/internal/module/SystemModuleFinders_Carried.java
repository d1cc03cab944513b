package jdk.internal.module;

import java.lang.module.ModuleFinder;

final class SystemModuleFinders_Carried {
    private static volatile ModuleFinder cachedSystemModuleFinder;

    /** The original first looks for the JDK's image file. */
    public static ModuleFinder ofSystem() {
        if (cachedSystemModuleFinder == null) {
            cachedSystemModuleFinder = SystemModuleFinders.of(SystemModuleFinders.allSystemModules());
        }
        return cachedSystemModuleFinder;
    }
}
