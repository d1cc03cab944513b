package cezve.runtime;

/** The class linker's question to the module graph. */
final class Modules {
    private Modules() {}

    /** Why code in one class may not use a public class, or null if it may. */
    static String checkAccess(Class<?> from, Class<?> to) {
        Module source = from.getModule();
        Module target = to.getModule();
        if (source == target || (source.canRead(target) && target.isExported(to.getPackageName(), source))) {
            return null;
        }
        String reason = source.canRead(target)
                ? target + " does not export " + to.getPackageName() + " to " + source
                : source + " does not read " + target;
        return from + " (in " + source + ") cannot access " + to + " (in " + target + ") because " + reason;
    }
}
