package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.AlertBuilder;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.services.alert.RecordedAlerts;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.RecordedReadings;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Journal;
import dev.pcmconsole.services.history.JournalReader;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows the newest moment of a team's journal as the present, and makes all of it old when no newer one comes. */
final class Following {
    /** A configured name has no slash, so this cannot clash with one. */
    static final String RECORDER = "team/recorder";

    static final Duration ASK_EVERY = Duration.ofMillis(400);

    /** A recorder extends its journal every few seconds, also when nothing changes. */
    private static final Duration SILENT_AFTER = Duration.ofSeconds(20);

    private final Engine engine;
    private final Watch watch;
    private final Journal journal;
    private final JournalReader reader;
    private final String address;
    private final Clock clock;
    private volatile Journal.@Nullable End end;
    private @Nullable Moment moment;
    private Instant heard;
    private @Nullable Message failure;
    private boolean asked;
    private @Nullable Message shownTrouble;

    Following(Engine engine, Watch watch, String address, Clock clock) {
        this.engine = engine;
        this.watch = watch;
        this.address = address;
        this.clock = clock;
        journal = watch.history().journal();
        reader = journal.reader();
        heard = clock.instant();
    }

    /** Until the store has answered, the recorder counts as a source that is loading. */
    synchronized void begin() {
        show();
    }

    /** Blocks. One thread at a time may call it. */
    void ask() {
        try {
            Journal.End before = end;
            Journal.End now = journal.end().orElse(null);
            boolean news = now != null && (before == null || !now.hasSameMomentAs(before));
            received(now, news && now != null ? reader.read(now.time()).moment() : null);
        } catch (HistoryException e) {
            failed(e.reason());
        }
    }

    /** It needs a thread of its own, since {@link #ask} may be waiting for a server that does not answer. */
    synchronized void checkSilence() {
        if (!Objects.equals(trouble(), shownTrouble)) {
            show();
        }
    }

    private synchronized void received(Journal.@Nullable End now, @Nullable Moment newer) {
        if (now != null && !now.equals(end)) {
            // Only the first sight depends on the recorder's clock agreeing with this one.
            heard = end == null && now.time().isBefore(clock.instant()) ? now.time() : clock.instant();
        }
        end = now;
        failure = null;
        asked = true;
        if (newer == null) {
            checkSilence();
        } else {
            moment = newer;
            show();
        }
    }

    private synchronized void failed(Message reason) {
        failure = reason;
        asked = true;
        checkSilence();
    }

    private @Nullable Message trouble() {
        boolean overdue = Duration.between(heard, clock.instant()).abs().compareTo(SILENT_AFTER) > 0;
        if (failure != null && (overdue || moment == null)) {
            return failure;
        }
        if (moment == null) {
            return asked ? Message.of("team.nothingRecorded") : null;
        }
        return overdue ? Message.of("team.silent", heard) : null;
    }

    private void show() {
        Moment shown = moment;
        Message trouble = trouble();
        shownTrouble = trouble;
        List<Reading> readings = new ArrayList<>();
        if (shown == null || trouble != null) {
            readings.add(new Reading(recorderStatus(trouble, shown == null), null, List.of()));
        }
        if (shown == null) {
            engine.include(new RecordedReadings(
                    readings,
                    engine.config().aliases(),
                    new GpuHistory(Map.of(), engine.config().idle())));
            return;
        }
        shown.readings()
                .forEach(reading -> readings.add(
                        new Reading(asFollowed(reading.status(), trouble), reading.report(), reading.claims())));
        watch.include(new RecordedAlerts(
                shown.alerts().stream()
                        .map(alert -> trouble != null && alert.active()
                                ? AlertBuilder.builder(alert).blind(true).build()
                                : alert)
                        .toList(),
                shown.alertCheck(),
                shown.readings().stream()
                        .map(reading -> reading.status().name())
                        .collect(Collectors.toSet()),
                engine.config().connections().stream().map(Connection::name).collect(Collectors.toSet()),
                trouble != null));
        engine.include(new RecordedReadings(readings, shown.aliases(), shown.history()));
    }

    private SourceStatus asFollowed(SourceStatus recorded, @Nullable Message trouble) {
        SourceStatusBuilder status = SourceStatusBuilder.builder(recorded).readOnly(true);
        return trouble == null
                ? status.build()
                : status.state(SourceState.UNREACHABLE)
                        .messages(List.of(trouble))
                        .failingSince(heard)
                        .build();
    }

    /** Before anything has come from it, it stands for the sources of every kind of row. */
    private SourceStatus recorderStatus(@Nullable Message trouble, boolean alone) {
        return SourceStatusBuilder.builder()
                .name(RECORDER)
                .type("postgresql")
                .address(address)
                .role(SourceRole.METRICS)
                .feeds(alone ? Set.of(RowKind.values()) : Set.of())
                .readOnly(true)
                .state(trouble == null ? SourceState.LOADING : SourceState.UNREACHABLE)
                .messages(trouble == null ? List.of() : List.of(trouble))
                .lastGood(alone ? null : heard)
                .failingSince(trouble == null ? null : heard)
                .build();
    }
}
