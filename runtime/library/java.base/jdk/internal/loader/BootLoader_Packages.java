package jdk.internal.loader;

import cezve.runtime.Carried;

final class BootLoader_Packages {
    private static void setBootLoaderUnnamedModule0(Module module) {}

    private static String[] getSystemPackageNames() {
        return Carried.loadedPackages(null);
    }

    private static String getSystemPackageLocation(String name) {
        Module module = Carried.moduleOfPackage(name.replace('/', '.'));
        return module == null || module.getClassLoader() != null ? null : "jrt:/" + module.getName();
    }
}
