package jdk.internal.reflect;

import cezve.runtime.Added;
import cezve.runtime.Invoker;
import cezve.runtime.Members;
import java.lang.reflect.Declarations;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** The JDK's class stays, because stack traces show it. */
final class DirectMethodHandleAccessor_Direct {
    @Added
    private Invoker invoker;

    /** The name of a signature-polymorphic method, which cannot be called this way, or else null. */
    @Added
    private String polymorphic;

    private native boolean isStatic();

    private native void checkReceiver(Object receiver);

    @Added
    static MethodAccessorImpl of(Method method) {
        DirectMethodHandleAccessor accessor = new DirectMethodHandleAccessor(method, null, false);
        DirectMethodHandleAccessor_Direct direct = (DirectMethodHandleAccessor_Direct) (Object) accessor;
        Class<?> type = method.getDeclaringClass();
        direct.invoker = new Invoker(type, Declarations.slotOf(method));
        if (Members.polymorphicSlot(type, method.getName()) >= 0) {
            direct.polymorphic = type.getSimpleName() + "." + method.getName();
        }
        return accessor;
    }

    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
        return invokeChecked(receiver, arguments);
    }

    /** The search for a method's caller skips the frames of reflection. */
    public Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws InvocationTargetException {
        return invokeChecked(receiver, arguments);
    }

    @Added
    private Object invokeChecked(Object receiver, Object[] arguments) throws InvocationTargetException {
        if (!isStatic()) {
            checkReceiver(receiver);
        }
        invoker.checkCount(arguments);
        if (polymorphic != null) {
            throw new InvocationTargetException(new UnsupportedOperationException("cannot reflectively invoke " + polymorphic));
        }
        return invoker.call(receiver, arguments);
    }
}
