package java.lang;

import cezve.runtime.Frames;
import cezve.runtime.Traces;
import cezve.runtime.World;

final class NullPointerException_Message {
    private String getExtendedNPEMessage() {
        if (!(((Throwable_Traces) (Object) this).backtrace instanceof long[] trace)) {
            return null;
        }
        return World.isOpen() ? Frames.nullMessage(trace) : Traces.nullMessage(trace);
    }
}
