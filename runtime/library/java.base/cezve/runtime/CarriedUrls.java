package cezve.runtime;

import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import sun.net.www.ParseUtil;

/** The URLs of the class path's resources. They point into {@link CarriedJars}, but reading one makes no jar. */
@SuppressWarnings("deprecation")
public final class CarriedUrls {
    private CarriedUrls() {}

    /** The first {@code limit} resources with this name, which may be that of a folder. */
    public static ArrayList<URL> find(String name, int limit) {
        ArrayList<URL> found = new ArrayList<>();
        int[] containers = Containers.find(name);
        String path = name;
        if (containers.length == 0) {
            path = normalised(name);
            containers = Containers.find(path);
            containers = containers.length > 0 ? containers : Containers.find(path.concat("/"));
        }
        // A jar matches names exactly, and has no entry for its root.
        boolean needsFolder = name.isEmpty() || !path.equals(name);
        for (int container : containers) {
            if (found.size() < limit && (!needsFolder || Containers.isFolder(container))) {
                found.add(url("jar", "file:" + encoded(container) + "!/" + ParseUtil.encodePath(path, false)));
            }
        }
        return found;
    }

    /** Without the dots and doubled slashes that a file system would see through. */
    private static String normalised(String name) {
        if (name.startsWith("/") || !(name.contains("./") || name.contains("//") || name.endsWith("."))) {
            return name;
        }
        ArrayList<String> parts = new ArrayList<>();
        for (String part : name.split("/")) {
            if (part.equals("..") && parts.isEmpty()) {
                return name;
            } else if (part.equals("..")) {
                parts.removeLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return String.join("/", parts);
    }

    /** The code source of a module or of an entry of the class path. */
    static URL locationOf(int container) {
        boolean isModule = container < Containers.firstOnClassPath();
        return isModule ? url("jrt", "/" + Containers.name(container)) : url("file", encoded(container));
    }

    private static String encoded(int container) {
        return ParseUtil.encodePath(CarriedJars.pathOf(container), false);
    }

    private static URL url(String protocol, String file) {
        try {
            return new URL(protocol, "", -1, file);
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** The bytes that a URL names, or null if it leads anywhere but to a file of the class path. */
    public static byte[] contents(URL url) {
        String file = url.getFile();
        int separator = file.indexOf("!/");
        if (separator < 0 || !file.startsWith("file:")) {
            return null;
        }
        int container = CarriedJars.containerAt(ParseUtil.decode(file.substring("file:".length(), separator)));
        return container < 0 ? null : Containers.read(container, ParseUtil.decode(file.substring(separator + 2)));
    }
}
