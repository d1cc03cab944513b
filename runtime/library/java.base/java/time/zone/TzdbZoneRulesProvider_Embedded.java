package java.time.zone;

import cezve.runtime.JavaHome;
import java.io.DataInputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

final class TzdbZoneRulesProvider_Embedded {
    private Map<String, Object> regionToRules;

    private native void load(DataInputStream zones) throws Exception;

    void init$() throws Exception {
        regionToRules = new ConcurrentHashMap<>();
        load(JavaHome.timeZones());
    }
}
