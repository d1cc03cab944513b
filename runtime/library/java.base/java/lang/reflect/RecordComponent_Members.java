package java.lang.reflect;

/** The fields that the JVM would fill. */
final class RecordComponent_Members {
    Class<?> clazz;
    String name;
    Class<?> type;
    Method accessor;
    String signature;
    byte[] annotations;
    byte[] typeAnnotations;
}
