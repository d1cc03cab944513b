package sun.net.www.protocol.jrt;

import cezve.runtime.Added;
import cezve.runtime.Containers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The JDK's modules are in the executable, not in a run-time image. */
final class JavaRuntimeURLConnection_Carried {
    private String module;
    private String name;
    protected boolean connected;

    @Added
    private byte[] contents;

    private static void clinit$() {}

    public synchronized void connect() throws IOException {
        if (connected) {
            return;
        } else if (name == null) {
            throw new IOException("cannot connect to jrt:/" + (module == null ? "" : module));
        }
        contents = Containers.read(Containers.ofModule(module), name);
        if (contents == null) {
            throw new IOException(module + "/" + name + " not found");
        }
        connected = true;
    }

    public InputStream getInputStream() throws IOException {
        connect();
        return new ByteArrayInputStream(contents);
    }

    public long getContentLengthLong() {
        try {
            connect();
            return contents.length;
        } catch (IOException absent) {
            return -1;
        }
    }
}
