package java.io;

import cezve.runtime.Added;
import cezve.runtime.Encodings;
import java.nio.charset.Charset;

/**
 * The standard streams exist at build time, but their encoding is that of the running process. They find it out when
 * they first print something other than ASCII.
 */
public final class PrintStream_Standard extends FilterOutputStream {
    private Charset charset;
    private BufferedWriter textOut;
    private OutputStreamWriter charOut;

    /** The property that names the encoding, while that is unknown. */
    @Added
    private String encodingKey;

    private PrintStream_Standard() {
        super(null);
    }

    @Added
    public void deferEncoding(String key) {
        encodingKey = key;
        charset = null;
        textOut = null;
        charOut = null;
    }

    @Added
    public synchronized void settleEncoding() {
        if (encodingKey != null) {
            charset = Encodings.ofProperty(encodingKey);
            charOut = new OutputStreamWriter(this, charset);
            textOut = new BufferedWriter(charOut);
            encodingKey = null;
        }
    }

    Charset get$charset() {
        settleEncoding();
        return charset;
    }

    BufferedWriter get$textOut() {
        if (encodingKey != null) {
            settleEncoding();
        }
        return textOut;
    }

    private void write(String text) {
        if (encodingKey == null || !writeAscii(text, "")) {
            original$write(text);
        }
    }

    private void writeln(String text) {
        if (encodingKey == null || !writeAscii(text, System.lineSeparator())) {
            original$writeln(text);
        }
    }

    private void newLine() {
        if (encodingKey == null || !writeAscii("", System.lineSeparator())) {
            original$newLine();
        }
    }

    /** Every locale's encoding extends ASCII. One that an option names has been settled at start-up. */
    @Added
    private synchronized boolean writeAscii(String text, String ending) {
        byte[] bytes = Encodings.ascii(text, ending);
        if (bytes != null) {
            write(bytes, 0, bytes.length);
        }
        return bytes != null;
    }

    @Override
    public native void write(byte[] bytes, int offset, int length);

    private native void original$write(String text);

    private native void original$writeln(String text);

    private native void original$newLine();
}
