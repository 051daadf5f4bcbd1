package dev.pcmconsole.services.demo.net;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Remembers the writes that the demo's servers receive, and can have one go unanswered. */
public final class WriteLog {
    private static final int CAPACITY = 1000;

    public record Write(String connection, String route, String body) {}

    private final Deque<Write> writes = new ArrayDeque<>();
    private int untilDrop;

    public synchronized List<Write> list() {
        return List.copyOf(writes);
    }

    /** Counted from now, so 1 is the next write. */
    public synchronized void drop(int nth) {
        untilDrop = nth;
    }

    /** Notes a write, and tells whether it is to go unanswered. */
    public synchronized boolean addAndCheckDrop(Write write) {
        writes.add(write);
        if (writes.size() > CAPACITY) {
            writes.remove();
        }
        return untilDrop > 0 && --untilDrop == 0;
    }

    public WebServer.Handler watch(String connection, WebServer.Handler handler, Predicate<Exchange> isWrite) {
        return exchange -> {
            if (isWrite.test(exchange) && addAndCheckDrop(new Write(connection, exchange.line(), exchange.body()))) {
                exchange.cutBeforeAnswer();
            }
            handler.handle(exchange);
        };
    }
}
