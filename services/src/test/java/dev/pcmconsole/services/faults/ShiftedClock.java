package dev.pcmconsole.services.faults;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The system's clock, which a test can make jump. */
public final class ShiftedClock extends Clock {
    private volatile Duration shift = Duration.ZERO;

    public synchronized void jump(Duration step) {
        shift = shift.plus(step);
    }

    @Override
    public Instant instant() {
        return Instant.now().plus(shift);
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
