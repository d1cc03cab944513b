package java.lang.reflect;

final class Method_Members {
    int slot;
}
