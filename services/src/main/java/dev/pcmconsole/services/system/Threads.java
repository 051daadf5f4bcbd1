package dev.pcmconsole.services.system;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes named daemon threads whose failures are logged. */
public final class Threads {
    private static final Logger LOG = LoggerFactory.getLogger(Threads.class);

    private Threads() {}

    public static ThreadFactory named(String name) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((failed, error) -> LOG.error("{} failed", failed.getName(), error));
            return thread;
        };
    }

    /** For polling and merging, which must give way to the window when hundreds of sources answer at once. */
    @SuppressWarnings("ThreadPriorityCheck")
    public static ThreadFactory yielding(String name) {
        ThreadFactory plain = named(name);
        return work -> {
            Thread thread = plain.newThread(work);
            thread.setPriority(Thread.MIN_PRIORITY);
            return thread;
        };
    }
}
