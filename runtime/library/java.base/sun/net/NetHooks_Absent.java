package sun.net;

import java.io.FileDescriptor;
import java.net.InetAddress;

/** The hooks serve only the Sockets Direct Protocol, which the runtime lacks. */
final class NetHooks_Absent {
    static void clinit$() {}

    public static void beforeTcpBind(FileDescriptor socket, InetAddress address, int port) {}

    public static void beforeTcpConnect(FileDescriptor socket, InetAddress address, int port) {}
}
