package com.sun.management.internal;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;

/** The collector keeps totals, and no record of each collection. */
final class GarbageCollectorExtImpl_Quiet {
    public GcInfo getLastGcInfo() {
        return null;
    }

    private void setNotificationEnabled(GarbageCollectorMXBean collector, boolean enabled) {}
}
