package cezve.runtime;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;

/** Checks the arguments of a reflective call, and makes it. */
public final class Invoker extends Target {
    private final Class<?>[] parameters;
    /** One for an instance method or a constructor, whose first argument is its receiver. */
    private final int first;
    private final byte[] sizes;
    private final char result;
    private final boolean isOverridable;

    public Invoker(Class<?> type, int slot) {
        super(type, slot);
        int access = Members.access(type, Members.METHOD, slot);
        parameters = Members.parameterTypes(type, slot);
        first = Modifier.isStatic(access) ? 0 : 1;
        result = Boxes.letterOf(Members.valueType(type, Members.METHOD, slot));
        isOverridable = (access & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0
                && !Members.name(type, Members.METHOD, slot).equals("<init>");
        sizes = new byte[first + parameters.length];
        for (int index = 0; index < parameters.length; index++) {
            sizes[first + index] = switch (Boxes.letterOf(parameters[index])) {
                case 'Z', 'B' -> -1;
                case 'S' -> -2;
                case 'C' -> 2;
                case 'I', 'F' -> -4;
                case 'J', 'D' -> -8;
                default -> 0;
            };
        }
    }

    /** A private copy of the arguments, with room for the receiver, in which each has its parameter's type. */
    public Object[] check(Object[] given) {
        int count = given == null ? 0 : given.length;
        if (count != parameters.length) {
            throw new IllegalArgumentException("wrong number of arguments: " + count + " expected: " + parameters.length);
        }
        Object[] checked = new Object[sizes.length];
        for (int index = 0; index < count; index++) {
            Object argument = given[index];
            if (sizes[first + index] != 0) {
                argument = widened(argument, Boxes.letterOf(parameters[index]));
            } else if (argument != null && !parameters[index].isInstance(argument)) {
                throw new IllegalArgumentException("argument type mismatch");
            }
            checked[first + index] = argument;
        }
        return checked;
    }

    private static Object widened(Object box, char to) {
        char from = Boxes.letterIn(box);
        if (from == to) {
            return box;
        } else if (Boxes.widens(from, to)) {
            return Boxes.box(to, Boxes.widen(Boxes.bitsIn(box), from, to));
        }
        throw box == null ? new IllegalArgumentException(new NullPointerException())
                : new IllegalArgumentException("argument type mismatch");
    }

    /** The receiver is ignored by a static method, and is an instance of the class otherwise. */
    public Object call(Object receiver, Object[] checked) throws InvocationTargetException {
        if (first == 1) {
            checked[0] = receiver;
        }
        try {
            long entry = isOverridable ? entryFor(receiver) : entry();
            return result == 'L' ? Calls.forObject(entry, checked, sizes) : Boxes.box(result, Calls.forBits(entry, checked, sizes));
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }
}
