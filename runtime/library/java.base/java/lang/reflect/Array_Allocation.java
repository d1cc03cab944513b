package java.lang.reflect;

import cezve.runtime.Instances;

final class Array_Allocation {
    private static final int MAX_DIMENSIONS = 255;

    private static Object newArray(Class<?> component, int length) {
        int dimensions = 1;
        for (Class<?> type = component; type.isArray(); type = type.getComponentType()) {
            dimensions++;
        }
        if (length >= 0 && (component == void.class || dimensions > MAX_DIMENSIONS)) {
            throw new IllegalArgumentException();
        }
        return Instances.newArray(component, length);
    }
}
