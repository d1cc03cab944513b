package sun.nio.fs;

import cezve.runtime.JavaHome;
import cezve.runtime.World;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

final class UnixFileSystemProvider_JavaHome {
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
        if (!World.isOpen() || !(folder instanceof UnixPath) || !(JavaHome.list(folder.toString()) instanceof String[] names)) {
            return original$newDirectoryStream(folder, filter);
        }
        List<Path> entries = new ArrayList<>();
        for (String name : names) {
            if (filter.accept(folder.resolve(name))) {
                entries.add(folder.resolve(name));
            }
        }
        return new ListedFolder(entries);
    }

    private native DirectoryStream<Path> original$newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter);
}
