package jdk.internal.module;

import cezve.runtime.Added;
import cezve.runtime.Containers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The JDK's modules are in the executable, not in a run-time image. */
final class SystemModuleFinders$SystemModuleReader_Carried {
    private String module;
    private volatile boolean closed;

    @Added
    private int container() throws IOException {
        if (closed) {
            throw new IOException("ModuleReader is closed");
        }
        return Containers.ofModule(module);
    }

    private boolean containsImageLocation(String name) throws IOException {
        return read(name).isPresent();
    }

    public Optional<ByteBuffer> read(String name) throws IOException {
        byte[] bytes = Containers.read(container(), Objects.requireNonNull(name));
        return bytes == null ? Optional.empty() : Optional.of(ByteBuffer.wrap(bytes));
    }

    public void release(ByteBuffer buffer) {
        Objects.requireNonNull(buffer);
    }

    public Stream<String> list() throws IOException {
        return Arrays.stream(Containers.paths(container()));
    }
}
