package com.sun.security.auth.module;

import cezve.runtime.Account;
import cezve.runtime.CStrings;
import cezve.runtime.Posix;
import cezve.runtime.arch.Linux;

final class UnixSystem_Posix {
    String username;
    long uid;
    long gid;
    long[] groups;

    private void getUnixInfo() {
        uid = Posix.call(Linux.GETUID);
        gid = Posix.call(Linux.GETGID);
        username = Account.user((int) uid) instanceof Account user ? CStrings.decode(user.name()) : null;
        int[] ids = new int[(int) Posix.call(Linux.GETGROUPS, 0, 0)];
        groups = new long[(int) Math.max(0, Posix.call(Linux.GETGROUPS, ids.length, Posix.address(ids)))];
        for (int index = 0; index < groups.length; index++) {
            groups[index] = Integer.toUnsignedLong(ids[index]);
        }
    }
}
