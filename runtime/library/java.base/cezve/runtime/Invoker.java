package cezve.runtime;

import java.lang.ref.Reference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;

/**
 * Checks the arguments of a reflective call, and makes it. An object travels as its address, which is safe because a
 * word on the stack keeps what it points at in place.
 */
public final class Invoker extends Target {
    private final Class<?>[] parameters;
    /** As {@link Boxes#letterOf} has them. */
    private final char[] letters;
    /** One for an instance method or a constructor, whose first argument is its receiver. */
    private final int first;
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
        letters = new char[parameters.length];
        for (int index = 0; index < parameters.length; index++) {
            letters[index] = Boxes.letterOf(parameters[index]);
        }
    }

    public void checkCount(Object[] arguments) {
        int count = arguments == null ? 0 : arguments.length;
        if (count != letters.length) {
            throw new IllegalArgumentException("wrong number of arguments: " + count + " expected: " + letters.length);
        }
    }

    /** The arguments are counted. A static method ignores the receiver, which is an instance of the class otherwise. */
    @Workhorse
    public Object call(Object receiver, Object[] arguments) throws InvocationTargetException {
        int count = letters.length;
        if (count >= Calls.IN_REGISTERS) {
            long[] words = new long[first + count];
            words[0] = Calls.addressOf(receiver);
            return callWithMany(receiver, arguments, words, 0);
        }
        long a = count > 0 ? word(0, arguments[0]) : 0;
        long b = count > 1 ? word(1, arguments[1]) : 0;
        long c = count > 2 ? word(2, arguments[2]) : 0;
        long d = count > 3 ? word(3, arguments[3]) : 0;
        try {
            long entry = entryOf(receiver);
            return boxed(first == 0 ? Calls.call(entry, a, b, c, d, 0) : Calls.call(entry, Calls.addressOf(receiver), a, b, c, d));
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    /** Has a frame for each argument, which keeps it where the array says that it is. */
    private Object callWithMany(Object receiver, Object[] arguments, long[] words, int index) throws InvocationTargetException {
        if (index < letters.length) {
            Object argument = arguments[index];
            words[first + index] = word(index, argument);
            Object returned = callWithMany(receiver, arguments, words, index + 1);
            Reference.reachabilityFence(argument);
            Reference.reachabilityFence(receiver);
            return returned;
        }
        try {
            return boxed(Calls.spread(entryOf(receiver), words));
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    private long entryOf(Object receiver) {
        return isOverridable ? entryFor(receiver) : entry();
    }

    private Object boxed(long word) {
        return result == 'L' ? Calls.objectAt(word) : Boxes.box(result, word);
    }

    private long word(int index, Object argument) {
        char letter = letters[index];
        if (letter == 'L' && (argument == null || argument.getClass() == parameters[index] || parameters[index].isInstance(argument))) {
            return Calls.addressOf(argument);
        } else if (letter == 'I' && argument instanceof Integer value) {
            return value;
        }
        char from = Boxes.letterIn(argument);
        if (Boxes.widens(from, letter)) {
            return Boxes.widen(Boxes.bitsIn(argument), from, letter);
        }
        throw argument == null ? new IllegalArgumentException(new NullPointerException())
                : new IllegalArgumentException("argument type mismatch");
    }
}
