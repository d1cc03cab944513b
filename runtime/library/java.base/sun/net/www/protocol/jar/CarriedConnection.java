package sun.net.www.protocol.jar;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Reads a resource of the carried class path. Its jar is written only for code that asks for the jar itself. */
final class CarriedConnection extends JarURLConnection {
    private final byte[] contents;

    CarriedConnection(URL url, Handler handler, byte[] contents) throws IOException {
        super(url, handler);
        this.contents = contents;
    }

    @Override
    public void connect() {}

    @Override
    public InputStream getInputStream() {
        return new ByteArrayInputStream(contents);
    }

    @Override
    public long getContentLengthLong() {
        return contents.length;
    }

    @Override
    public JarFile getJarFile() throws IOException {
        super.connect();
        return super.getJarFile();
    }

    @Override
    public JarEntry getJarEntry() throws IOException {
        super.connect();
        return super.getJarEntry();
    }

    @Override
    public String getContentType() {
        try {
            String type = guessContentTypeFromStream(getInputStream());
            type = type != null ? type : guessContentTypeFromName(getEntryName());
            return type != null ? type : "content/unknown";
        } catch (IOException impossible) {
            throw new InternalError(impossible);
        }
    }
}
