package cezve.runtime;

/** A daemon that the runtime starts by itself, in the system's thread group. */
abstract class Service extends Thread {
    Service(String name) {
        super(Threads.mainGroup.getParent(), null, name, 0, false);
        setDaemon(true);
    }
}
