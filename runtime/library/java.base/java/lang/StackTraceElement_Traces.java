package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Traces;
import jdk.internal.loader.BuiltinClassLoader;

public final class StackTraceElement_Traces {
    private static final byte BUILTIN_CLASS_LOADER = 0x1;
    private static final byte JDK_NON_UPGRADEABLE_MODULE = 0x2;

    private byte format;

    static StackTraceElement[] of(Object trace, int depth) {
        return Traces.elements((long[]) trace);
    }

    /** The JDK asks the module layer whether to show a version, which would bring streams into every program. */
    @Added
    public static StackTraceElement of(Class<?> type, String method, String file, int line) {
        ClassLoader loader = type.getClassLoader0();
        Module module = type.getModule();
        // A class that has been unloaded since has no module.
        String name = module == null ? null : module.getName();
        String version = module == null ? null : Module_Version.of(module);
        StackTraceElement element =
                new StackTraceElement(loader == null ? null : loader.name(), name, version, type.getName(), method, file, line);
        boolean isBuiltIn = loader instanceof BuiltinClassLoader;
        boolean isJdk = name != null && (loader == null || isBuiltIn) && !name.equals("java.compiler")
                && (name.startsWith("java.") || name.startsWith("jdk."));
        ((StackTraceElement_Traces) (Object) element).format =
                (byte) ((isBuiltIn ? BUILTIN_CLASS_LOADER : 0) | (isJdk ? JDK_NON_UPGRADEABLE_MODULE : 0));
        return element;
    }
}
