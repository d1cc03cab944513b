import java.io.DataInputStream;
import java.net.URI;
import java.util.ServiceLoader;

public class Lookups {
    public static void main(String[] arguments) throws Exception {
        System.out.println(Integer.toHexString(new DataInputStream(Lookups.class.getResourceAsStream("Lookups.class")).readInt()));
        System.out.println(ServiceLoader.load(Runnable.class).findFirst());
        try {
            System.out.println(new URI("http://host/a/../b").normalize() + " " + new URI("a b" + arguments.length));
        } catch (java.net.URISyntaxException expected) {
            System.out.println(expected);
        }
    }
}
