package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.PeriodicJob;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.JournalWriter;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.history.Recorders;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** While this console has the turn to record, puts what it knows into the journal, on a thread of its own. */
final class Journalling {
    private static final Logger LOG = LoggerFactory.getLogger(Journalling.class);
    /** With nothing new, the recorded time is extended this often. */
    private static final Duration PERIOD = Duration.ofSeconds(3);
    /** Fleets that follow each other faster than this share one moment. */
    private static final Duration LEAST_REST = Duration.ofSeconds(1);

    private final Engine engine;
    private final Watch watch;
    private final Recorder recorder;
    private final Clock clock;
    private final String user;
    private final PeriodicJob job;
    private volatile JournalWriter writer;
    private volatile boolean headless;
    private volatile boolean announced;

    Journalling(Engine engine, Watch watch, Recorder recorder, Scheduler scheduler, Clock clock, String user) {
        this.engine = engine;
        this.watch = watch;
        this.recorder = recorder;
        this.clock = clock;
        this.user = user;
        writer = new JournalWriter(watch.history());
        job = new PeriodicJob(scheduler, clock, PERIOD, LEAST_REST, this::write, () -> {});
    }

    void follow() {
        engine.subscribe(fleet -> job.poke());
        watch.subscribe(changes -> job.poke());
    }

    boolean isWriting() {
        return announced;
    }

    void poke() {
        job.poke();
    }

    boolean ranWithin(Duration time) {
        return job.ranWithin(time);
    }

    boolean isHeadless() {
        return headless;
    }

    void markHeadless() {
        headless = true;
    }

    /** Who records, and then why the journal is not being written, if it is not. Blocks. */
    List<Message> notes() throws HistoryException {
        Message who = announced ? Message.of("replay.byThis") : Recorders.describe(watch.history(), clock.instant());
        Optional<Message> trouble =
                engine.config().operations().retention().replay().isZero()
                                && watch.history().lease().isEmpty()
                        ? Optional.of(Message.of("replay.off"))
                        : job.failure()
                                .map(type -> Message.of("replay.unwritten", Message.of("history.failed", type)))
                                .or(writer::failure);
        return Stream.concat(Stream.of(who), trouble.stream()).toList();
    }

    synchronized void write() {
        if (writer.isOutdated()) {
            writer = new JournalWriter(watch.history());
            announced = false;
        }
        if (!recorder.writes()) {
            return;
        }
        Engine.Merged merged = engine.merged();
        Fleet fleet = watch.withAlerts(merged.fleet());
        writer.write(
                Moment.of(fleet, merged.readings(), merged.aliases(), recorder.recent()),
                fleet,
                clock.instant(),
                engine.config().operations().retention());
        try {
            if (!announced) {
                Recorders.announce(watch.history(), headless, user, clock.instant());
                announced = true;
            }
        } catch (HistoryException e) {
            LOG.debug("The recorder's name is not stored yet", e);
        }
    }

    /** Writes the last moment. */
    void close() {
        job.stop();
        if (announced) {
            write();
        }
    }
}
