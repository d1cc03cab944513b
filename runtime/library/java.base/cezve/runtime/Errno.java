package cezve.runtime;

/** Linux's error numbers, negated as {@link Posix} and {@link Libc} return them. */
public interface Errno {
    int ENOENT = -2;
    int EINTR = -4;
    int ECHILD = -10;
    int EAGAIN = -11;
    int ENOMEM = -12;
    int EACCES = -13;
    int EEXIST = -17;
    int ENOTDIR = -20;
    int EISDIR = -21;
    int ERANGE = -34;
    int EPROTO = -71;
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
