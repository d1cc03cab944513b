package java.lang;

import cezve.runtime.Traces;
import cezve.runtime.World;

final class Throwable_Traces {
    transient Object backtrace;

    private Throwable fillInStackTrace(int unused) {
        if (World.isBuilding() && !World.isBooting()) {
            // A trace means nothing in another process, and the JDK's own constant exceptions need none.
            World.requireJdkInitialiser();
        } else {
            backtrace = Traces.record(this);
        }
        return (Throwable) (Object) this;
    }
}
