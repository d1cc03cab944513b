package jdk.internal.reflect;

import cezve.runtime.Boxes;
import cezve.runtime.Members;
import cezve.runtime.Slots;
import java.lang.reflect.Declarations;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** Reaches a field at its offset. The JDK's accessors go through method handles, which would be interpreted. */
final class OffsetFieldAccessor extends MethodHandleFieldAccessorImpl {
    private final Class<?> owner;
    /** Null unless the field is static. */
    private final Object holder;
    private final long offset;
    private final char letter;
    private final boolean isVolatile;

    OffsetFieldAccessor(Field field, boolean isReadOnly) {
        super(field, null, null, isReadOnly, Modifier.isStatic(field.getModifiers()));
        owner = field.getDeclaringClass();
        holder = Members.fieldHolder(owner, Declarations.slotOf(field));
        offset = Members.fieldOffset(owner, Declarations.slotOf(field));
        letter = Boxes.letterOf(field.getType());
        isVolatile = Modifier.isVolatile(field.getModifiers());
    }

    private Object base(Object object, boolean isReading) {
        if (holder != null) {
            return holder;
        } else if (object.getClass() == owner || owner.isInstance(object)) {
            return object;
        }
        throw isReading ? newGetIllegalArgumentException(object) : newSetIllegalArgumentException(object);
    }

    @Override
    public Object get(Object object) {
        if (letter == 'L') {
            return Unsafe.getUnsafe().getReferenceVolatile(base(object, true), offset);
        }
        return Boxes.box(letter, read(object, letter, null));
    }

    @Override
    public void set(Object object, Object value) throws IllegalAccessException {
        ensureObj(object);
        if (isReadOnly()) {
            throwFinalFieldIllegalAccessException(value);
        }
        if (letter == 'L' && (value == null || field.getType().isInstance(value))) {
            Unsafe.getUnsafe().putReferenceRelease(base(object, false), offset, value);
            publish();
        } else if (Boxes.widens(Boxes.letterIn(value), letter)) {
            write(object, Boxes.letterIn(value), Boxes.bitsIn(value), null);
        } else {
            throwSetIllegalArgumentException(value);
        }
    }

    /** {@code name} is that of the wanted type, for the message. */
    private long read(Object object, char wanted, String name) {
        if (!Boxes.widens(letter, wanted)) {
            throw newGetIllegalArgumentException(name);
        }
        long bits = Slots.read(base(object, true), offset, letter);
        Unsafe.getUnsafe().loadFence();
        return Boxes.widen(bits, letter, wanted);
    }

    private void write(Object object, char given, long bits, String name) throws IllegalAccessException {
        if (!Boxes.widens(given, letter)) {
            throwSetIllegalArgumentException(name, Boxes.box(given, bits).toString());
        }
        bits = Boxes.widen(bits, given, letter);
        if (isReadOnly()) {
            ensureObj(object);
            throwFinalFieldIllegalAccessException(field.getType().getName(), Boxes.box(letter, bits).toString());
        }
        Unsafe.getUnsafe().storeFence();
        Slots.write(base(object, false), offset, letter, bits);
        publish();
    }

    private void publish() {
        if (isVolatile) {
            Unsafe.getUnsafe().fullFence();
        }
    }

    @Override
    public boolean getBoolean(Object object) {
        return read(object, 'Z', "boolean") != 0;
    }

    @Override
    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        write(object, 'Z', value ? 1 : 0, "boolean");
    }

    @Override
    public byte getByte(Object object) {
        return (byte) read(object, 'B', "byte");
    }

    @Override
    public void setByte(Object object, byte value) throws IllegalAccessException {
        write(object, 'B', value, "byte");
    }

    @Override
    public char getChar(Object object) {
        return (char) read(object, 'C', "char");
    }

    @Override
    public void setChar(Object object, char value) throws IllegalAccessException {
        write(object, 'C', value, "char");
    }

    @Override
    public short getShort(Object object) {
        return (short) read(object, 'S', "short");
    }

    @Override
    public void setShort(Object object, short value) throws IllegalAccessException {
        write(object, 'S', value, "short");
    }

    @Override
    public int getInt(Object object) {
        return (int) read(object, 'I', "int");
    }

    @Override
    public void setInt(Object object, int value) throws IllegalAccessException {
        write(object, 'I', value, "int");
    }

    @Override
    public long getLong(Object object) {
        return read(object, 'J', "long");
    }

    @Override
    public void setLong(Object object, long value) throws IllegalAccessException {
        write(object, 'J', value, "long");
    }

    @Override
    public float getFloat(Object object) {
        return Float.intBitsToFloat((int) read(object, 'F', "float"));
    }

    @Override
    public void setFloat(Object object, float value) throws IllegalAccessException {
        write(object, 'F', Float.floatToRawIntBits(value), "float");
    }

    @Override
    public double getDouble(Object object) {
        return Double.longBitsToDouble(read(object, 'D', "double"));
    }

    @Override
    public void setDouble(Object object, double value) throws IllegalAccessException {
        write(object, 'D', Double.doubleToRawLongBits(value), "double");
    }
}
