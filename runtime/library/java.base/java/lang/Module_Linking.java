package java.lang;

import cezve.runtime.Linking;
import cezve.runtime.World;

/** Access checks read the module graph in Java, so the class linker needs no copy of it. */
final class Module_Linking {
    private static void defineModule0(Module module, boolean isOpen, String version, String location, Object[] packages) {
        if (World.isBooting()) {
            Linking.bindModule(module.getName(), module);
        } else {
            ClassLoader_Defining.addModule(module, packages);
        }
    }

    private static void addReads0(Module from, Module to) {}

    private static void addExports0(Module from, String name, Module to) {}

    private static void addExportsToAll0(Module from, String name) {}

    private static void addExportsToAllUnnamed0(Module from, String name) {}
}
