package dev.pcmconsole.services.engine;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one source's hour of GPU samples, and asks the server for the parts that the console did not see. */
final class CardRecorder {
    private static final Duration RETRY = Duration.ofMinutes(5);

    record State(FrameRing ring, boolean fetching, @Nullable Message failure) {}

    private final Source source;
    private final Poller.Shared shared;
    private FrameRing ring = FrameRing.EMPTY;
    private @Nullable Instant missingSince;
    private Instant failedAt = Instant.EPOCH;
    private boolean fetching;
    private @Nullable Message failure;

    CardRecorder(Source source, Poller.Shared shared) {
        this.source = source;
        this.shared = shared;
    }

    synchronized State state() {
        Message warning = ring.frames().stream()
                .flatMap(frame -> frame.warnings().stream())
                .findFirst()
                .orElse(null);
        return new State(ring, fetching, failure == null ? warning : failure);
    }

    synchronized void record(Report report, Duration period) {
        if (report.gpus().isEmpty() && !(source instanceof GpuPast)) {
            return;
        }
        Instant now = report.time();
        if (missingSince == null) {
            missingSince = ring.missingSince(now);
        }
        // A card that is only repeated from an earlier round has no sample now.
        ring = ring.add(
                now,
                period,
                report.gpus().stream()
                        .filter(card -> card.origins().stream().noneMatch(Origin::carriedOver))
                        .toList());
        Instant since = missingSince;
        boolean wanted = since != null
                && !fetching
                && Duration.between(failedAt, now).abs().compareTo(RETRY) >= 0
                && !shared.appetite().past().isEmpty();
        if (wanted && source instanceof GpuPast server) {
            Instant from = Collections.max(List.of(requireNonNull(since), now.minus(FrameRing.SPAN)));
            fetching = true;
            missingSince = null;
            shared.pastReads().execute(() -> fetch(server, from, now));
        }
    }

    private void fetch(GpuPast server, Instant from, Instant to) {
        try {
            filled(SourceCalls.guarded(
                    shared.opener().redactor(),
                    () -> server.past(from, to, shared.appetite().past())));
        } catch (SourceException e) {
            postpone(from, e.reason());
        }
        shared.changed().accept(Duration.ZERO);
    }

    private synchronized void filled(List<GpuFrame> past) {
        ring = ring.fill(past);
        fetching = false;
        failure = null;
    }

    private synchronized void postpone(Instant from, Message reason) {
        missingSince = from;
        failedAt = shared.opener().clock().instant();
        fetching = false;
        failure = Message.of("source.pastFailed", reason);
    }
}
