package jdk.internal.loader;

import cezve.runtime.Carried;
import java.util.ArrayList;

final class BootLoader_Packages {
    private static void setBootLoaderUnnamedModule0(Module module) {}

    private static String[] getSystemPackageNames() {
        // The runtime's own packages are in no module.
        ArrayList<String> names = new ArrayList<>();
        for (String name : Carried.loadedPackages(null)) {
            if (getSystemPackageLocation(name) != null) {
                names.add(name);
            }
        }
        return names.toArray(new String[0]);
    }

    private static String getSystemPackageLocation(String name) {
        Module module = Carried.moduleOfPackage(name.replace('/', '.'));
        return module == null || module.getClassLoader() != null ? null : "jrt:/" + module.getName();
    }
}
