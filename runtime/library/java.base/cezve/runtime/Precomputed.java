package cezve.runtime;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * If a closed executable reads this field, the compiler fills it in each object of the image (or once, if it is static)
 * with the result of the named method, which takes no arguments. Read it only where {@link World#isOpen} is false.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Precomputed {
    String value();
}
