package cezve.runtime;

/** One method for each of the class linker's kinds of error, so that a closed executable has only those it can throw. */
final class LinkErrors {
    private LinkErrors() {}

    static Throwable classNotFound(String name) {
        return new NoClassDefFoundError(name).initCause(new ClassNotFoundException(name.replace('/', '.')));
    }

    static Throwable supertypeNotFound(String name) {
        return classNotFound(name);
    }

    static Throwable noClassDefFound(String message) {
        return new NoClassDefFoundError(message);
    }

    static Throwable classFormat(String message) {
        return new ClassFormatError(message);
    }

    static Throwable unsupportedClassVersion(String message) {
        return new UnsupportedClassVersionError(message);
    }

    static Throwable classCircularity(String message) {
        return new ClassCircularityError(message);
    }

    static Throwable verify(String message) {
        return new VerifyError(message);
    }

    static Throwable incompatibleClassChange(String message) {
        return new IncompatibleClassChangeError(message);
    }

    static Throwable noSuchField(String message) {
        return new NoSuchFieldError(message);
    }

    static Throwable noSuchMethod(String message) {
        return new NoSuchMethodError(message);
    }

    static Throwable illegalAccess(String message) {
        return new IllegalAccessError(message);
    }

    static Throwable abstractMethod(String message) {
        return new AbstractMethodError(message);
    }

    static Throwable instantiation(String message) {
        return new InstantiationError(message);
    }

    static Throwable unsatisfiedLink(String message) {
        return new UnsatisfiedLinkError(message);
    }

    static Throwable bootstrapMethod(String message) {
        return new BootstrapMethodError(message);
    }

    static Throwable linkage(String message) {
        return new LinkageError(message);
    }
}
