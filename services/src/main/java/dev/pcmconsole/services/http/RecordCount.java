package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Counts the records of one list as they arrive, and refuses the list before it can fill the heap. For one thread. */
public final class RecordCount {
    /** A shorter list is not what has filled the heap, and is left to be read. */
    private static final int LEAST_BLAMED = 10_000;

    private static final int RECORDS_BETWEEN_LOOKS = 256;
    private static final double COLLECT_ABOVE = 0.93;

    private static final double REFUSE_ABOVE = 0.86;

    private static final Duration REST = Duration.ofSeconds(10);

    private static long restEnds = System.nanoTime();

    private final String list;
    private final int most;
    private int count;

    /** Unchecked, so that it passes through a list's consumers. Whatever makes the call turns it into its refusal. */
    public static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final SourceException refusal;

        private Exceeded(Message reason) {
            super(reason.key());
            refusal = SourceException.error(reason);
        }

        public SourceException refusal() {
            return refusal;
        }
    }

    RecordCount(String list, int most) {
        this.list = list;
        this.most = most;
    }

    /** Records differ a hundredfold in size, and other sources need room too, so their number alone is not enough. */
    public void add() {
        if (++count > most) {
            throw new Exceeded(Message.of("source.tooManyRecords", list, most));
        }
        if (count >= LEAST_BLAMED && count % RECORDS_BETWEEN_LOOKS == 0 && heapShare() > COLLECT_ABOVE && isFull()) {
            throw new Exceeded(
                    Message.of("source.noRoom", list, Runtime.getRuntime().maxMemory() >> 20));
        }
    }

    /** A consumer that counts each record, and then hands it on. */
    public <T> Consumer<T> before(Consumer<T> taker) {
        return record -> {
            add();
            taker.accept(record);
        };
    }

    /**
     * Only a collection tells how much of the heap is garbage, and it stops the window. So readers take turns, and one that
     * comes too soon after the last waits, which also keeps it from filling the rest.
     */
    private static synchronized boolean isFull() {
        while (heapShare() > COLLECT_ABOVE) {
            long rest = restEnds - System.nanoTime();
            if (rest <= 0) {
                System.gc();
                restEnds = System.nanoTime() + REST.toNanos();
                return heapShare() > REFUSE_ABOVE;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(RecordCount.class, rest);
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
                return true;
            }
        }
        return false;
    }

    private static double heapShare() {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
    }
}
