package dev.pcmconsole.services.faults;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The system's clock, which a test can make jump. */
public final class ShiftedClock extends Clock {
    private volatile Duration shift = Duration.ZERO;

    private volatile @Nullable Instant stopped;

    /** Until {@link #catchUp}. */
    public void standStill() {
        stopped = instant();
    }

    public void catchUp() {
        stopped = null;
    }

    public synchronized void jump(Duration step) {
        shift = shift.plus(step);
    }

    @Override
    public Instant instant() {
        return requireNonNullElseGet(stopped, () -> Instant.now().plus(shift));
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
