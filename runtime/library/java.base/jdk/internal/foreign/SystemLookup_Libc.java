package jdk.internal.foreign;

import cezve.runtime.CStrings;
import cezve.runtime.Libraries;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;

final class SystemLookup_Libc {
    /** The JDK looks through a library of its own that depends on these. */
    private static SymbolLookup sysLookup() {
        return name -> {
            for (String library : new String[] {"libc.so.6", "libm.so.6", "libdl.so.2"}) {
                long handle = Utils.containsNullChars(name) ? 0 : Libraries.open(CStrings.of(library));
                long address = handle == 0 ? 0 : Libraries.find(handle, CStrings.of(name));
                if (address != 0) {
                    return Optional.of(MemorySegment.ofAddress(address));
                }
            }
            return Optional.empty();
        };
    }
}
