package cezve.runtime;

/** Linux's error numbers, negated as {@link Posix} and {@link Libc} return them. */
public interface Errno {
    int EPERM = -1;
    int ENOENT = -2;
    int ESRCH = -3;
    int EINTR = -4;
    int ENXIO = -6;
    int ENOEXEC = -8;
    int EBADF = -9;
    int ECHILD = -10;
    int EAGAIN = -11;
    int ENOMEM = -12;
    int EACCES = -13;
    int EEXIST = -17;
    int EXDEV = -18;
    int ENODEV = -19;
    int ENOTDIR = -20;
    int EISDIR = -21;
    int EINVAL = -22;
    int ENOTTY = -25;
    int ETXTBSY = -26;
    int EROFS = -30;
    int ERANGE = -34;
    int ENAMETOOLONG = -36;
    int ENOSYS = -38;
    int ELOOP = -40;
    int EPROTO = -71;
    int ENOPROTOOPT = -92;
    int EOPNOTSUPP = -95;
    int EADDRINUSE = -98;
    int EADDRNOTAVAIL = -99;
    int ECONNABORTED = -103;
    int ECONNRESET = -104;
    int ENOTCONN = -107;
    int ETIMEDOUT = -110;
    int ECONNREFUSED = -111;
    int EHOSTUNREACH = -113;
    int EINPROGRESS = -115;
}
