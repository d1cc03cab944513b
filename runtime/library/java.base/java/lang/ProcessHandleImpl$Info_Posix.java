package java.lang;

import cezve.runtime.Account;
import cezve.runtime.CStrings;
import cezve.runtime.Descriptors;
import cezve.runtime.Posix;
import cezve.runtime.ProcessStatus;
import cezve.runtime.Status;
import java.util.ArrayList;

final class ProcessHandleImpl$Info_Posix {
    private String command;
    private String commandLine;
    private String[] arguments;
    private long startTime;
    private long totalTime;
    private String user;

    private void info0(long pid) {
        if (ProcessStatus.of(pid) instanceof ProcessStatus status) {
            startTime = status.start();
            totalTime = status.cpuNanos();
        }
        Status folder = Status.of("/proc/" + pid);
        if (folder.failure == 0 && Account.user(folder.owner()) instanceof Account account) {
            user = CStrings.decode(account.name());
        }
        command = Posix.readLink("/proc/" + pid + "/exe");
        if (Descriptors.contents("/proc/" + pid + "/cmdline") instanceof byte[] bytes && bytes.length > 0) {
            ArrayList<String> words = new ArrayList<>();
            String text = CStrings.decode(bytes);
            for (int start = 0, end; (end = text.indexOf(0, start)) >= 0; start = end + 1) {
                words.add(text.substring(start, end));
            }
            commandLine = String.join(" ", words);
            if (!words.isEmpty()) {
                String first = words.removeFirst();
                command = command == null ? first : command;
                arguments = words.toArray(new String[0]);
            }
        }
    }
}
