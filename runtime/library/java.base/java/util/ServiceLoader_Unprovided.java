package java.util;

import cezve.runtime.Added;
import cezve.runtime.Expand;
import cezve.runtime.Resources;
import cezve.runtime.World;

/** Asking for a service that nothing provides leaves a program closed. */
final class ServiceLoader_Unprovided<S> {
    private Class<S> service;
    private List<S> instantiatedProviders;
    private List<ServiceLoader.Provider<S>> loadedProviders;

    @Added
    private boolean isUnprovided;

    @Expand
    public static native <S> ServiceLoader<S> load(Class<S> service);

    @Expand
    public static native <S> ServiceLoader<S> load(Class<S> service, ClassLoader loader);

    @Expand
    public static native <S> ServiceLoader<S> loadInstalled(Class<S> service);

    @Expand
    void init$(Class<?> caller, Class<S> wanted, ClassLoader loader) {
        if (World.isOpen() || Resources.isProvided(wanted)) {
            original$init$(caller, wanted, loader);
        } else {
            service = wanted;
            instantiatedProviders = new ArrayList<>();
            loadedProviders = new ArrayList<>();
            isUnprovided = true;
        }
    }

    private Iterator<ServiceLoader.Provider<S>> newLookupIterator() {
        if (World.isOpen()) {
            return original$newLookupIterator();
        }
        if (!isUnprovided) {
            throw new ServiceConfigurationError(service.getName()
                    + ": a closed executable cannot load providers; build with --world open");
        }
        return Collections.emptyIterator();
    }

    private native void original$init$(Class<?> caller, Class<S> wanted, ClassLoader loader);

    private native Iterator<ServiceLoader.Provider<S>> original$newLookupIterator();
}
