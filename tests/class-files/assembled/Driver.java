import java.lang.invoke.*;
import java.util.Arrays;

public class Driver {
    public static long counted(MethodHandles.Lookup lookup, String name, Class<?> type, int value) {
        System.out.println("constant " + name + " " + type + " in " + lookup.lookupClass());
        if (value < 0) {
            throw new IllegalStateException("negative");
        }
        return value;
    }

    public static Object joined(MethodHandles.Lookup lookup, String name, Class<?> type, Object... parts) {
        return name + Arrays.toString(parts);
    }

    public static CallSite adder(MethodHandles.Lookup lookup, String name, MethodType type, int amount) throws Exception {
        System.out.println("site " + name + type);
        MethodHandle sum = lookup.findStatic(Integer.class, "sum", type.appendParameterTypes(int.class));
        return new ConstantCallSite(MethodHandles.insertArguments(sum, 1, amount));
    }

    public static void main(String[] args) throws Throwable {
        for (int value : new int[] {0, 3, 10, -129, 0x12345}) {
            System.out.println(Ancient.subroutines(value) + " " + Ancient.tangle(value) + " " + Ancient.shuffles(value) + " "
                    + Ancient.toByte(value) + " " + (int) Ancient.toChar(value) + " " + Ancient.toBoolean(value) + " "
                    + Ancient.store(value));
        }
        try {
            Ancient.unbalanced(args);
        } catch (IllegalMonitorStateException expected) {
            System.out.println("not locked");
        }
        for (int round = 0; round < 2; round++) {
            System.out.println(Modern.primitive() + " " + Modern.nested() + " " + Modern.twoSites(round));
            System.out.println((int) ((MethodHandle) Modern.handle()).invokeExact(1));
            try {
                Modern.failing();
            } catch (BootstrapMethodError error) {
                System.out.println(error.getClass() + " " + error.getCause().getClass());
            }
        }
    }
}
