package dev.pcmconsole.services.faults;

import java.util.concurrent.atomic.AtomicInteger;

/** Stands between a {@link FaultProxy} and a server, for the faults that need the server's protocol. */
abstract class Gate {
    static final int RETRY_AFTER_SECONDS = 8;
    static final String FIRST_TOKEN = "first-token";

    final AtomicInteger requests = new AtomicInteger();
    volatile Fault fault = Fault.NONE;

    /** The one that is taken. Null lets a request without any pass, unless the fault is a refusal of tokens. */
    volatile String token = FIRST_TOKEN;

    abstract int port();

    abstract void close();

    /** Counts a request, and gives the HTTP status that turns it away, or 0. */
    int judge(String presented) {
        requests.incrementAndGet();
        if (token == null
                ? fault == Fault.NEW_TOKEN
                : !String.valueOf(presented).endsWith(token)) {
            return 401;
        }
        return switch (fault) {
            case TOO_MANY_REQUESTS -> 429;
            case RESTART -> 503;
            default -> 0;
        };
    }
}
