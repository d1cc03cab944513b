package jdk.internal.reflect;

import cezve.runtime.Added;
import cezve.runtime.Invoker;
import java.lang.reflect.Constructor;
import java.lang.reflect.Declarations;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.misc.Unsafe;

/** The JDK's class stays, because stack traces show it. */
final class DirectConstructorHandleAccessor_Direct {
    /** For serialization, this is a subclass of the constructor's class. */
    @Added
    private Class<?> made;

    @Added
    private Invoker invoker;

    @Added
    static ConstructorAccessorImpl of(Class<?> made, Constructor<?> constructor) {
        DirectConstructorHandleAccessor accessor = new DirectConstructorHandleAccessor(constructor, null);
        DirectConstructorHandleAccessor_Direct direct = (DirectConstructorHandleAccessor_Direct) (Object) accessor;
        direct.made = made;
        direct.invoker = new Invoker(constructor.getDeclaringClass(), Declarations.slotOf(constructor));
        return accessor;
    }

    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        invoker.checkCount(arguments);
        Object instance = Unsafe.getUnsafe().allocateInstance(made);
        invoker.call(instance, arguments);
        return instance;
    }
}
