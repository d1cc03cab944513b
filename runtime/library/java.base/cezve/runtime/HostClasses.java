package cezve.runtime;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.access.SharedSecrets;
import jdk.internal.loader.ClassLoaders;

/** The class path that the host of a shared library gives it. Its classes join the application's loader. */
final class HostClasses {
    /** Only finds files. */
    private static URLClassLoader finder;

    private HostClasses() {}

    /** The class linker calls this for a class that is not built in. Gives null if it is not here either. */
    private static synchronized Class<?> define(String name) throws IOException {
        if (finder == null) {
            List<URL> entries = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator)) {
                entries.add(new File(entry).getAbsoluteFile().toURI().toURL());
            }
            finder = new URLClassLoader(entries.toArray(new URL[0]), null);
        }
        ClassLoader loader = ClassLoaders.appClassLoader();
        Class<?> known = ((ClassLoader_Jni) (Object) loader).findLoadedClass(name.replace('/', '.'));
        URL file = known == null ? finder.findResource(name + ".class") : null;
        if (file == null) {
            return known;
        }
        try (InputStream in = file.openStream()) {
            return SharedSecrets.getJavaLangAccess().defineClass(loader, name, in.readAllBytes(), null, null);
        }
    }
}
