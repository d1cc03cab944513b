/** Uses JNA, zstd-jni and lz4-java, each of which unpacks a JNI library from its jar. */
public class Main {
    public static void main(String[] args) throws Exception {
        UseJna.main(args);
        UseCompressors.main(args);
    }
}
