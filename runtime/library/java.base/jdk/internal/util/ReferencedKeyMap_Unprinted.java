package jdk.internal.util;

final class ReferencedKeyMap_Unprinted {
    /** Nothing prints one, and the original would give streams to every program that has a locale. */
    @Override
    public String toString() {
        return "ReferencedKeyMap";
    }
}
