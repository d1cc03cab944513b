import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;

/** Prints which of the damaged classes link. */
public class Driver extends ClassLoader {
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        System.out.println("loaded " + Broken.class.getName());
        try {
            Broken.harmless();
        } catch (VerifyError expected) {
            System.out.println("a class is verified as a whole, at its first use");
        }
        try (DataInputStream in = new DataInputStream(new FileInputStream("mutants"))) {
            for (int index = 0; in.available() > 0; index++) {
                byte[] bytes = in.readNBytes(in.readInt());
                try {
                    Driver loader = new Driver();
                    Class.forName(loader.defineClass(null, bytes, 0, bytes.length).getName(), true, loader);
                    System.out.println(index + " links");
                } catch (LinkageError refused) {
                    System.out.println(index + " is refused");
                }
            }
        }
    }
}

/** Replaced after it is compiled. */
class Broken {
    static void harmless() {}
}
