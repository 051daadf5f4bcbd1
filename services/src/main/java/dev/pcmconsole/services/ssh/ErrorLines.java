package dev.pcmconsole.services.ssh;

import dev.pcmconsole.services.system.Programs;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The latest lines of a process's standard error: what ssh says, mixed with banners and a profile's noise. */
final class ErrorLines {
    private static final int KEPT_LINES = 200;
    private static final int LONGEST_LINE = 400;

    private final Deque<String> lines = new ArrayDeque<>();
    private boolean ended;

    /** Reads to the end. */
    void read(InputStream stream, Runnable stop) {
        Programs.readLines(stream, line -> {
            add(line);
            // A jump host would go on to try an empty password three times.
            if (line.startsWith(LogInFailures.COULD_NOT_ASK)) {
                stop.run();
            }
        });
        synchronized (this) {
            ended = true;
            notifyAll();
        }
    }

    /** The lines so far, once one of them is the wanted one, the stream has ended or the time is up. */
    synchronized List<String> await(Predicate<String> wanted, Duration limit) {
        long end = System.nanoTime() + limit.toNanos();
        try {
            while (!ended && lines.stream().noneMatch(wanted) && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return List.copyOf(lines);
    }

    synchronized void clear() {
        lines.clear();
    }

    private synchronized void add(String line) {
        if (line.isEmpty()) {
            return;
        }
        if (lines.size() == KEPT_LINES) {
            lines.removeFirst();
        }
        lines.add(line.substring(0, Math.min(line.length(), LONGEST_LINE)));
        notifyAll();
    }
}
