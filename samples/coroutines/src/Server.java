import java.nio.charset.StandardCharsets;

/** Serves HTTP on the loopback address. C gives each connection a stack, and one thread switches between them. */
public class Server {
    private static int served;

    /** Runs the scheduler, which calls {@link #serve} on a new stack for each connection. */
    static native void run(int port);

    /** Lets other connections run until this one has a byte. Gives -1 at its end. */
    static native int read(int socket);

    static native void write(int socket, byte[] bytes);

    static String line(int socket) {
        StringBuilder line = new StringBuilder();
        for (int next; line.length() < 8192 && (next = read(socket)) >= 0 && next != '\n'; ) {
            line.append((char) next);
        }
        return line.toString().strip();
    }

    /** Plain blocking code: its frames wait on their own stack while other connections are served. */
    static void serve(int socket) {
        String request = line(socket);
        int headers = 0;
        while (!line(socket).isEmpty()) {
            headers++;
        }
        String body = "Request " + ++served + " was " + request + ", with " + headers + " headers.\n";
        String head = "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=ISO-8859-1\r\n"
                + "X-Content-Type-Options: nosniff\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n";
        write(socket, (head + body).getBytes(StandardCharsets.ISO_8859_1));
    }

    public static void main(String[] args) {
        System.loadLibrary("scheduler");
        run(args.length > 0 ? Integer.parseInt(args[0]) : 8080);
    }
}
