import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.logging.Logger;
import java.util.prefs.Preferences;
import javax.management.ObjectName;
import javax.naming.ldap.LdapName;

/** The modules around java.base that have natives, services or files of their own. */
public class PlatformModules {
    public static class Bean {
        public int getSize() {
            return 1;
        }
    }

    static void management() throws Exception {
        var runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getName().startsWith(ProcessHandle.current().pid() + "@"));
        System.out.println(runtime.getUptime() > 0 && runtime.getStartTime() <= System.currentTimeMillis());
        var threads = ManagementFactory.getThreadMXBean();
        var info = threads.getThreadInfo(Thread.currentThread().threadId());
        System.out.println(info.getThreadName() + " " + info.getThreadState() + " " + (threads.getCurrentThreadCpuTime() > 0));
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() > 0);
        System.gc();
        System.out.println(ManagementFactory.getGarbageCollectorMXBeans().stream().anyMatch(bean -> bean.getCollectionCount() > 0));
        var system = ManagementFactory.getPlatformMXBean(com.sun.management.UnixOperatingSystemMXBean.class);
        System.out.println(system.getTotalMemorySize() + " " + (system.getOpenFileDescriptorCount() > 2) + " " + (system.getCpuLoad() <= 1));
        var server = ManagementFactory.getPlatformMBeanServer();
        System.out.println(server.getAttribute(new ObjectName("java.lang:type=OperatingSystem"), "Name"));
    }

    static void preferences() throws Exception {
        Path folder = Files.createTempDirectory("preferences");
        Files.createDirectories(folder.resolve(".java/.userPrefs"));
        System.setProperty("java.util.prefs.userRoot", folder.toString());
        Preferences node = Preferences.userRoot().node("test");
        node.putInt("answer", 42);
        node.flush();
        System.out.print(Files.readString(folder.resolve(".java/.userPrefs/test/prefs.xml")));
        for (Path path : Files.walk(folder).sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
        }
    }

    public static void main(String[] arguments) throws Exception {
        management();
        System.out.println(Logger.getLogger("").getLevel() + " " + Logger.getLogger("").getHandlers()[0].getClass());
        System.out.println(java.sql.Timestamp.valueOf("2020-02-03 04:05:06.7") + " " + java.sql.DriverManager.drivers().count());
        System.out.println(new LdapName("CN=a,O=b").getRdns());
        System.out.println(new javax.script.ScriptEngineManager().getEngineByName("none"));
        System.out.println(Arrays.stream(Introspector.getBeanInfo(Bean.class).getPropertyDescriptors()).map(PropertyDescriptor::getName).toList());
        System.out.println(new com.sun.security.auth.module.UnixSystem().getUsername());
        preferences();
        // The hook that saves preferences would look for their folder.
        Runtime.getRuntime().halt(0);
    }
}
