package com.sun.management.internal;

/** There are none of HotSpot's flags, so asking for one fails as it does for a misspelt name. */
final class Flag_Absent {
    private static void initialize() {}

    private static String[] getAllFlagNames() {
        return new String[0];
    }

    private static int getInternalFlagCount() {
        return 0;
    }

    private static int getFlags(String[] names, Flag[] flags, int count) {
        return 0;
    }
}
