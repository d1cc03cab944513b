package sun.net.www.protocol.jar;

import cezve.runtime.CarriedUrls;
import cezve.runtime.World;
import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;

final class Handler_Carried {
    protected URLConnection openConnection(URL url) throws IOException {
        byte[] contents = World.isOpen() ? CarriedUrls.contents(url) : null;
        Handler self = (Handler) (Object) this;
        return contents == null ? new JarURLConnection(url, self) : new CarriedConnection(url, self, contents);
    }
}
