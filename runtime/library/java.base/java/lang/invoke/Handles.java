package java.lang.invoke;

import cezve.runtime.Calls;
import cezve.runtime.World;
import jdk.internal.foreign.abi.NativeEntryPoint_Stubs;
import jdk.internal.vm.annotation.Hidden;

/** What the code that the class linker generates for signature-polymorphic calls relies on. A long is an entry. */
public final class Handles {
    private static final class Adapter {
        final Class<?> type;
        final VarForm form;
        final long entry;

        Adapter(VarHandle handle, long entry) {
            this.type = handle.getClass();
            this.form = handle.vform;
            this.entry = entry;
        }
    }

    private Handles() {}

    @Hidden
    static Object exact(Object handle, Object type) {
        Invokers.checkExactType((MethodHandle) handle, (MethodType) type);
        return handle;
    }

    @Hidden
    static Object adapted(Object handle, Object type) {
        return ((MethodHandle) handle).asType((MethodType) type);
    }

    @Hidden
    public static long invokeBasic(Object handle) {
        return ((LambdaForm_Lazy) (Object) ((MethodHandle) handle).form).entry();
    }

    @Hidden
    static long linkToStatic(Object member) {
        return ((MemberName_Members) member).target.entry();
    }

    @Hidden
    static long linkToSpecial(Object receiver, Object member) {
        if (receiver == null) {
            throw new NullPointerException();
        }
        return linkToStatic(member);
    }

    @Hidden
    static long linkToVirtual(Object receiver, Object member) {
        if (receiver == null) {
            throw new NullPointerException();
        }
        return ((MemberName_Members) member).target.entryFor(receiver);
    }

    @Hidden
    static long linkToInterface(Object receiver, Object member) {
        return linkToVirtual(receiver, member);
    }

    @Hidden
    static long linkToNative(Object entryPoint) {
        return ((NativeEntryPoint_Stubs) entryPoint).downcallStubAddress;
    }

    /** Zero if the call must go through {@link #accessor}. */
    @Hidden
    static long adapter(Object object, Class<?> site) {
        VarHandle handle = (VarHandle) object;
        if (handle.exact) {
            return 0;
        }
        Class_Reflection cache = (Class_Reflection) (Object) site;
        if (cache.siteAdapter instanceof Adapter known && known.form == handle.vform && known.type == handle.getClass()) {
            return known.entry;
        }
        long entry = Calls.adapter(handle, site);
        if (!World.isBuilding()) {
            cache.siteAdapter = new Adapter(handle, entry);
        }
        return entry;
    }

    /** The method handle that takes a variable handle and the call's arguments. */
    @Hidden
    static Object accessor(Object handle, String mode, Object type) {
        return ((MethodType) type).invokers().varHandleMethodInvoker(VarHandle.AccessMode.valueFromMethodName(mode));
    }
}
