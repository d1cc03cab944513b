package java.lang;

public final class ThreadGroup_Boot {
    /** Makes the root of all groups. */
    public native void init$();
}
