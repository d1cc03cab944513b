package jdk.internal.jrtfs;

import cezve.runtime.Containers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import jdk.internal.jimage.ImageReader.Node;

/** The tree of the {@code jrt:} file system: {@code /modules/M/PATH}, and a link {@code /packages/P/M} to each module. */
final class CarriedImage extends SystemImage {
    private final HashMap<String, Entry> entries = new HashMap<>();
    private final BasicFileAttributes times = Files.readAttributes(Path.of("/"), BasicFileAttributes.class);

    private final class Entry extends Node {
        /** Null unless it is a folder. */
        ArrayList<Node> children;
        Entry link;
        int container;
        String path;

        Entry(String name) {
            super(name, times);
        }

        @Override
        public Node resolveLink(boolean recursive) {
            return link == null ? this : link;
        }

        @Override
        public boolean isLink() {
            return link != null;
        }

        @Override
        public boolean isDirectory() {
            return children != null || link != null;
        }

        @Override
        public List<Node> getChildren() {
            return children == null ? super.getChildren() : children;
        }

        @Override
        public boolean isResource() {
            return path != null;
        }

        @Override
        public long size() {
            return path == null ? 0 : getResource(this).length;
        }
    }

    CarriedImage() throws IOException {
        for (Module module : ModuleLayer.boot().modules()) {
            int container = Containers.ofModule(module.getName());
            Entry root = folder("/modules/" + module.getName());
            for (String path : Containers.paths(container)) {
                Entry file = add(root.getName() + "/" + path);
                file.container = container;
                file.path = path;
            }
            for (String name : module.getPackages()) {
                // The packages above it are listed too, which is how compilers walk down to it.
                for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
                    String link = "/packages/" + name.substring(0, end) + "/" + module.getName();
                    if (!entries.containsKey(link)) {
                        add(link).link = root;
                    }
                }
            }
        }
    }

    private Entry folder(String name) {
        Entry folder = entries.get(name);
        if (folder == null) {
            folder = add(name);
            folder.children = new ArrayList<>();
        }
        return folder;
    }

    private Entry add(String name) {
        Entry entry = new Entry(name);
        entries.put(name, entry);
        if (!name.equals("/")) {
            folder(name.substring(0, Math.max(1, name.lastIndexOf('/')))).children.add(entry);
        }
        return entry;
    }

    @Override
    Node findNode(String path) {
        return entries.get(path);
    }

    @Override
    byte[] getResource(Node node) {
        return Containers.read(((Entry) node).container, ((Entry) node).path);
    }

    @Override
    void close() {}
}
