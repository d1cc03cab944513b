package sun.management;

import cezve.runtime.Posix;
import cezve.runtime.ProcessStatus;
import cezve.runtime.Statistics;
import cezve.runtime.arch.Linux;
import java.util.Arrays;
import java.util.List;
import jdk.internal.misc.VM;
import sun.management.counter.Counter;

final class VMManagementImpl_Runtime {
    private static boolean currentThreadCpuTimeSupport;

    private static String getVersion0() {
        return "4.0";
    }

    private static void initOptionalSupportFields() {
        currentThreadCpuTimeSupport = true;
    }

    public boolean isThreadContentionMonitoringEnabled() {
        return false;
    }

    public boolean isThreadCpuTimeEnabled() {
        return true;
    }

    public boolean isThreadAllocatedMemoryEnabled() {
        return false;
    }

    public long getTotalClassCount() {
        return Statistics.classes();
    }

    public long getUnloadedClassCount() {
        return 0;
    }

    public boolean getVerboseClass() {
        return false;
    }

    public boolean getVerboseGC() {
        return false;
    }

    private int getProcessId() {
        return (int) Posix.call(Linux.GETPID);
    }

    public String[] getVmArguments0() {
        return VM.getRuntimeArguments();
    }

    public long getStartupTime() {
        return System.currentTimeMillis() - ProcessStatus.ageMillis();
    }

    private long getUptime0() {
        return ProcessStatus.ageMillis();
    }

    public int getAvailableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    public long getTotalThreadCount() {
        return Statistics.threadsStarted();
    }

    public int getLiveThreadCount() {
        return ThreadImpl_Runtime.getThreads().length;
    }

    public int getPeakThreadCount() {
        return Statistics.peakThreads();
    }

    public int getDaemonThreadCount() {
        return (int) Arrays.stream(ThreadImpl_Runtime.getThreads()).filter(Thread::isDaemon).count();
    }

    public List<Counter> getInternalCounters(String pattern) {
        return List.of();
    }
}
