package java.lang;

import cezve.runtime.Added;
import cezve.runtime.Precomputed;
import cezve.runtime.World;

/** Stack traces show a module's version. A closed executable has it without the whole descriptor. */
final class Module_Version {
    @Added
    @Precomputed("findVersion")
    private String knownVersion;

    @Added
    static String of(Module module) {
        Module_Version self = (Module_Version) (Object) module;
        return World.isOpen() ? self.findVersion() : self.knownVersion;
    }

    @Added
    private String findVersion() {
        Module module = (Module) (Object) this;
        return module.isNamed() ? module.getDescriptor().rawVersion().orElse(null) : null;
    }
}
