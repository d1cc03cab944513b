import java.io.IOException;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import jdk.net.ExtendedSocketOptions;

/** Sockets of every kind, on the loopback interface. */
public class SocketCalls {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    static void show(String name, Callable<Object> action) {
        try {
            System.out.println(name + ": " + action.call());
        } catch (Exception failure) {
            System.out.println(name + ": " + failure);
        }
    }

    static void streams() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, LOOPBACK);
                Socket client = new Socket(LOOPBACK, server.getLocalPort());
                Socket accepted = server.accept()) {
            client.setTcpNoDelay(true);
            client.setSoLinger(true, 3);
            client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 77);
            show("options", () -> client.getTcpNoDelay() + " " + client.getSoLinger() + " " + client.getOption(ExtendedSocketOptions.TCP_KEEPIDLE));
            show("peer", () -> accepted.getRemoteSocketAddress().equals(client.getLocalSocketAddress()));
            client.setSoTimeout(10);
            show("timeout", () -> client.getInputStream().read());
            client.getOutputStream().write("hello".getBytes());
            client.shutdownOutput();
            show("read", () -> new String(accepted.getInputStream().readAllBytes()));
            show("in use", () -> new ServerSocket(server.getLocalPort(), 5, LOOPBACK));
            show("refused", () -> new Socket(LOOPBACK, client.getLocalPort()));
        }
    }

    static void selectors() throws Exception {
        try (Selector selector = Selector.open(); DatagramChannel datagrams = DatagramChannel.open().bind(ANY_PORT)) {
            SelectionKey key = datagrams.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            show("idle", () -> selector.select(5) + " " + selector.wakeup().select() + " " + datagrams.receive(ByteBuffer.allocate(1)));
            datagrams.send(ByteBuffer.allocate(9), datagrams.getLocalAddress());
            show("ready", () -> selector.select() + " " + key.isReadable());
            show("sender", () -> datagrams.receive(ByteBuffer.allocate(20)).equals(datagrams.getLocalAddress()));
        }
        Pipe pipe = Pipe.open();
        var reading = new FutureTask<Object>(() -> pipe.source().read(ByteBuffer.allocate(1)));
        Thread reader = new Thread(reading);
        reader.start();
        Thread.sleep(20);
        reader.interrupt();
        show("interrupted", reading::get);
        reader.join();
        show("broken", () -> pipe.sink().write(ByteBuffer.allocate(1)));
    }

    static void otherChannels() throws Exception {
        try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT); var client = AsynchronousSocketChannel.open()) {
            var accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            client.write(ByteBuffer.allocate(6)).get();
            show("asynchronous", () -> accepted.get().read(ByteBuffer.allocate(10)).get());
        }
        Path folder = Files.createTempDirectory("sockets");
        var address = UnixDomainSocketAddress.of(folder.resolve("socket"));
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address); var client = SocketChannel.open(address)) {
            client.write(ByteBuffer.allocate(4));
            show("unix", () -> server.accept().read(ByteBuffer.allocate(9)) + " " + client.getRemoteAddress().equals(address));
            show("credentials", () -> client.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Files.getOwner(folder)));
        }
        Files.delete(address.getPath());
        Files.delete(folder);
    }

    public static void main(String[] arguments) throws Exception {
        show("name", () -> InetAddress.getByName("localhost"));
        NetworkInterface device = NetworkInterface.getByInetAddress(LOOPBACK);
        show("interface", () -> device + " " + device.isLoopback() + " " + device.getMTU() + " " + device.getInterfaceAddresses());
        streams();
        selectors();
        otherChannels();
    }
}
