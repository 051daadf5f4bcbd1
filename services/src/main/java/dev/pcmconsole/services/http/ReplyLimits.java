package dev.pcmconsole.services.http;

import dev.pcmconsole.services.config.Connection;
import java.time.Duration;

/** Bounds on one reply. A connection's {@code timeout} limits only silence, so these stop a drip or an endless body. */
public record ReplyLimits(long bytes, Duration time, int records) {
    /** Of one list, with all its pages. */
    public static final int RECORDS = 1_200_000;

    public static final ReplyLimits STANDARD = new ReplyLimits(1_000_000_000L, Duration.ofMinutes(3));

    /** No real reply nests deeper than a dozen levels. */
    public static final int DEPTH = 100;

    /** Of one JSON value that is held whole. A list that is read record by record may be longer. */
    static final int TREE_TOKENS = 4_000_000;

    static final int TREE_CHARACTERS = 100_000_000;

    public ReplyLimits(long bytes, Duration time) {
        this(bytes, time, RECORDS);
    }

    /** Begins the count of a list, which is named as its path or its command is. */
    public RecordCount count(String list) {
        return new RecordCount(list, records);
    }

    /** A longer {@code timeout} is obeyed. */
    public Duration timeFor(Connection connection) {
        return connection.timeout().compareTo(time) > 0 ? connection.timeout() : time;
    }
}
