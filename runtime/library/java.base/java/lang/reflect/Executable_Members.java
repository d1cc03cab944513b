package java.lang.reflect;

import cezve.runtime.Members;

final class Executable_Members {
    private Parameter[] getParameters0() {
        Executable self = (Executable) (Object) this;
        Class<?> type = self.getDeclaringClass();
        byte[] listed = Members.attribute(type, Members.METHOD, Declarations.slotOf(self), Members.PARAMETERS);
        if (listed == null || listed.length == 0) {
            return null;
        }
        Parameter[] parameters = new Parameter[listed[0] & 0xff];
        for (int index = 0; index < parameters.length; index++) {
            int nameIndex = Members.number(listed, 1 + 4 * index);
            String name = Members.textAt(type, nameIndex);
            if (name == null && nameIndex != 0) {
                throw new IllegalArgumentException("Wrong type at constant pool index");
            }
            parameters[index] = new Parameter(name, Members.number(listed, 3 + 4 * index), self, index);
        }
        return parameters;
    }

    byte[] getTypeAnnotationBytes0() {
        Executable self = (Executable) (Object) this;
        return Members.attribute(self.getDeclaringClass(), Members.METHOD, Declarations.slotOf(self), Members.TYPE_ANNOTATIONS);
    }
}
