package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a connection from reading for as long as its server has asked, whichever part of the console wants to. */
public final class RetryAfter {
    /** A server's mistake must not silence a wall for hours. */
    private static final Duration LONGEST = Duration.ofMinutes(10);

    /** Rate limiters ask for a few seconds as a matter of course. That is better waited out than shown as a failure. */
    private static final Duration WAITED_OUT = Duration.ofSeconds(5);

    private final Clock clock;
    private volatile Instant until = Instant.EPOCH;

    public RetryAfter(Clock clock) {
        this.clock = clock;
    }

    RetryAfter forAnotherServer() {
        return new RetryAfter(clock);
    }

    /** Takes the header's value, in seconds or as a date. One that is absent or unreadable asks for nothing. */
    public void heed(@Nullable String header) {
        askedToWait(header);
    }

    /** Like {@link #heed}, and tells whether the header asked for a wait, even one of no time. */
    public boolean askedToWait(@Nullable String header) {
        Instant now = clock.instant();
        Optional<Duration> wait = Optional.ofNullable(header).flatMap(value -> parse(value.strip(), now));
        wait.filter(time -> time.compareTo(Duration.ZERO) > 0)
                .ifPresent(time -> until = now.plus(Collections.min(List.of(time, LONGEST))));
        return wait.isPresent();
    }

    /** Returns once the server may be asked, or fails if that is more than a few seconds away. */
    public void await() throws SourceException {
        Duration left = Duration.between(clock.instant(), until);
        // More than the longest wait is left only if the clock was set back.
        if (left.isNegative() || left.compareTo(LONGEST) > 0) {
            return;
        }
        if (left.compareTo(WAITED_OUT) <= 0) {
            try {
                Thread.sleep(left.toMillis());
                return;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        throw SourceException.error(Message.of("source.busy", until));
    }

    private static Optional<Duration> parse(String value, Instant now) {
        if (value.matches("\\d{1,18}")) {
            return Optional.of(Duration.ofSeconds(Long.parseLong(value)));
        }
        try {
            return Optional.of(Duration.between(
                    now,
                    ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toInstant()));
        } catch (DateTimeParseException unreadable) {
            return Optional.empty();
        }
    }
}
