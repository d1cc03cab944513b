package cezve.runtime;

import jdk.internal.misc.Unsafe;

/** An entry of the user or the group database. Only a user has a home. */
public record Account(byte[] name, int id, byte[] home) {
    private static final int ENTRY_SIZE = 48;

    /** One of the reentrant lookups, with its key. */
    private interface Query {
        long into(long entry, long buffer, long size, long result);
    }

    public static Account user(int id) {
        return find(true, (entry, buffer, size, result) -> Libc.getpwuid_r(id, entry, buffer, size, result));
    }

    public static Account user(long name) {
        return find(true, (entry, buffer, size, result) -> Libc.getpwnam_r(name, entry, buffer, size, result));
    }

    public static Account group(int id) {
        return find(false, (entry, buffer, size, result) -> Libc.getgrgid_r(id, entry, buffer, size, result));
    }

    public static Account group(long name) {
        return find(false, (entry, buffer, size, result) -> Libc.getgrnam_r(name, entry, buffer, size, result));
    }

    /** Both kinds of entry begin with a name, a password and an id. Null if there is no such entry. */
    private static Account find(boolean user, Query query) {
        Unsafe unsafe = Unsafe.getUnsafe();
        for (long size = 1024; ; size *= 4) {
            long entry = unsafe.allocateMemory(ENTRY_SIZE + size);
            try {
                long[] found = new long[1];
                if (-query.into(entry, entry + ENTRY_SIZE, size, Posix.address(found)) == Errno.ERANGE) {
                    continue;
                }
                if (found[0] == 0) {
                    return null;
                }
                byte[] home = user ? CStrings.bytesAt(unsafe.getLong(entry + 32)) : null;
                return new Account(CStrings.bytesAt(unsafe.getLong(entry)), unsafe.getInt(entry + 16), home);
            } finally {
                unsafe.freeMemory(entry);
            }
        }
    }
}
