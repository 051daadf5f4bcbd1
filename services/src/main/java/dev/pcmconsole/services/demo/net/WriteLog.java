package dev.pcmconsole.services.demo.net;

import dev.pcmconsole.services.demo.DemoWrite;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Remembers the writes that the demo's servers receive, and can have one go unanswered. */
public final class WriteLog {
    private static final int CAPACITY = 1000;

    private final Deque<DemoWrite> writes = new ArrayDeque<>();
    private int untilDrop;

    public synchronized List<DemoWrite> list() {
        return List.copyOf(writes);
    }

    /** Counted from now, so 1 is the next write. */
    public synchronized void drop(int nth) {
        untilDrop = nth;
    }

    /** Notes a write, and tells whether it is to go unanswered. */
    public synchronized boolean addAndCheckDrop(DemoWrite write) {
        writes.add(write);
        if (writes.size() > CAPACITY) {
            writes.remove();
        }
        return untilDrop > 0 && --untilDrop == 0;
    }

    public WebServer.Handler watch(String connection, WebServer.Handler handler, Predicate<Exchange> isWrite) {
        return exchange -> {
            if (isWrite.test(exchange)
                    && addAndCheckDrop(new DemoWrite(connection, exchange.line(), exchange.body()))) {
                exchange.cutBeforeAnswer();
            }
            handler.handle(exchange);
        };
    }
}
