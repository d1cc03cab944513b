package sun.util.calendar;

import cezve.runtime.JavaHome;
import java.io.DataInputStream;
import java.io.IOException;

final class ZoneInfoFile_Embedded {
    private static native void load(DataInputStream zones) throws IOException;

    private static void loadTZDB() throws IOException {
        load(JavaHome.timeZones());
    }
}
