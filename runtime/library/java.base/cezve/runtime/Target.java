package cezve.runtime;

/** A method that reflection or a method handle calls. The addresses that it keeps are good only in this process. */
public class Target {
    private static final class Selection {
        final Class<?> receiver;
        final long entry;

        Selection(Class<?> receiver, long entry) {
            this.receiver = receiver;
            this.entry = entry;
        }
    }

    final Class<?> type;
    private final int slot;
    private long entry;
    private Selection latest;

    public Target(Class<?> type, int slot) {
        this.type = type;
        this.slot = slot;
    }

    /** The entry of exactly this method. */
    public final long entry() {
        long known = entry;
        if (known == 0) {
            known = Calls.entry(type, slot);
            if (!World.isBuilding()) {
                entry = known;
            }
        }
        return known;
    }

    /** The entry of the method that overrides this one in the receiver. */
    public final long entryFor(Object receiver) {
        Selection known = latest;
        if (known != null && known.receiver == receiver.getClass()) {
            return known.entry;
        }
        known = new Selection(receiver.getClass(), Calls.selected(type, slot, receiver));
        if (!World.isBuilding()) {
            latest = known;
        }
        return known.entry;
    }
}
