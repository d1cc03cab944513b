package jdk.internal.perf;

/** These counters are for tools that read HotSpot's shared memory, which an executable does not have. */
final class PerfCounter_Unused {
    private String name;

    static void clinit$() {}

    void init$(String name, int type) {
        this.name = name;
    }

    public long get() {
        return 0;
    }

    public void set(long value) {}

    public void add(long value) {}

    public void addElapsedTimeFrom(long start) {}
}
