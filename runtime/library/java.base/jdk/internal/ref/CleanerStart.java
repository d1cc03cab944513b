package jdk.internal.ref;

import java.util.concurrent.ThreadFactory;

/** Starts the thread of a cleaner. */
final class CleanerStart implements Runnable {
    private final Runnable cleaning;
    private final ThreadFactory factory;

    CleanerStart(Runnable cleaning, ThreadFactory factory) {
        this.cleaning = cleaning;
        this.factory = factory != null ? factory : CleanerImpl.InnocuousThreadFactory.factory();
    }

    @Override
    public void run() {
        Thread thread = factory.newThread(cleaning);
        thread.setDaemon(true);
        thread.start();
    }
}
