package java.util.zip;

/** The time as a zip file holds it, which needs no time zone. */
public final class ZipEntry_Time {
    public long xdostime;
}
