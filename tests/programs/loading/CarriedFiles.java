import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;

public class CarriedFiles {
    public static class Plugin implements Runnable {
        static int runs;

        public void run() {
            System.out.println("run " + ++runs + " in " + getClass().getClassLoader().getName());
        }
    }

    static int size(URL url) throws IOException {
        try (InputStream in = url.openStream()) {
            return in.readAllBytes().length;
        }
    }

    public static void main(String[] arguments) throws Exception {
        ClassLoader application = ClassLoader.getSystemClassLoader();
        URL own = CarriedFiles.class.getResource("CarriedFiles$Plugin.class");
        System.out.println("reparsed: " + (size(own) == size(URI.create(own.toString()).toURL())));
        System.out.println("length: " + (size(own) == own.openConnection().getContentLength()));
        System.out.println("relative: " + (size(new URL(own, "CarriedFiles.class")) > size(own)));
        System.out.println("absent: " + application.getResource("absent.txt") + " " + application.getResource("/CarriedFiles.class"));
        System.out.println("all: " + Collections.list(application.getResources("CarriedFiles.class")).size());

        URL system = Object.class.getResource("Object.class");
        System.out.println("module: " + system + " " + size(system));
        Path inImage = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/packages/java.lang/java.base/java/lang/Object.class");
        System.out.println("image: " + Files.readAllBytes(inImage).length);
        System.out.println("above: " + Files.isDirectory(inImage.resolve("/packages/java/java.base/java/lang")));
        System.out.println("packages: " + String.class.getPackage() + ", " + java.sql.Date.class.getPackage() + ", " + CarriedFiles.class.getPackage());
        System.out.println("listed: " + Arrays.stream(Package.getPackages()).map(Package::getName).toList().containsAll(List.of("", "java.lang")));
        System.out.println("sources: " + String.class.getProtectionDomain().getCodeSource() + " " + java.sql.Date.class.getProtectionDomain().getCodeSource());
        System.out.println("loaders: " + application.loadClass("java.sql.Date").getClassLoader().getName());
        System.out.println("services: " + java.nio.file.spi.FileSystemProvider.installedProviders().stream().map(it -> it.getScheme()).sorted().toList());

        URL home = CarriedFiles.class.getProtectionDomain().getCodeSource().getLocation();
        System.out.println("class path: " + new File(System.getProperty("java.class.path")).getCanonicalFile().equals(new File(home.toURI())));
        try (URLClassLoader again = new URLClassLoader("again", new URL[] {home}, null)) {
            new Plugin().run();
            ((Runnable) again.loadClass("CarriedFiles$Plugin").getConstructor().newInstance()).run();
        }

        Path jar = Files.createTempFile("plugin", ".jar");
        Manifest manifest = new Manifest(new ByteArrayInputStream("Manifest-Version: 1.0\nImplementation-Version: 7\n".getBytes()));
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest); InputStream in = own.openStream()) {
            out.putNextEntry(new JarEntry("CarriedFiles$Plugin.class"));
            in.transferTo(out);
            out.putNextEntry(new JarEntry("META-INF/services/java.lang.Runnable"));
            out.write("CarriedFiles$Plugin\n".getBytes());
        }
        try (URLClassLoader plugins = new URLClassLoader("plugins", new URL[] {jar.toUri().toURL()}, null)) {
            ServiceLoader.load(Runnable.class, plugins).forEach(Runnable::run);
        } finally {
            Files.delete(jar);
        }
    }
}
