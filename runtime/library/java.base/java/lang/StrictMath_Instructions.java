package java.lang;

import cezve.runtime.Numbers;

/** The original finds a root bit by bit. */
final class StrictMath_Instructions {
    public static double sqrt(double value) {
        return Numbers.sqrt(value);
    }
}
