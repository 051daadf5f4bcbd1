package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Comparison;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.JournalExtent;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.AiLibrary;
import dev.pcmconsole.services.backend.Alerts;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.backend.Fleets;
import dev.pcmconsole.services.backend.Notes;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Journal;
import dev.pcmconsole.services.history.JournalReader;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The live back end, or a moment of its journal. The parts that it hands out follow it from one to the other. */
final class ReplayBackend implements Replay {
    /** A source reports a change some time after it happened. The search for it ends after this time, or these steps. */
    private static final Duration LATEST_REPORT = Duration.ofMinutes(2);

    private static final int MOST_STEPS = 30;

    private final LiveBackend present;
    private final Journal journal;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final AtomicBoolean startDeferred = new AtomicBoolean();
    private final PastBar bar = new PastBar(this::moment);
    private volatile JournalReader reader;
    private volatile @Nullable Recalled shown;

    ReplayBackend(LiveBackend present) {
        this.present = present;
        journal = present.watch().history().journal();
        reader = journal.reader();
    }

    static Recalled recall(JournalReader reader, Instant time, Config config) throws HistoryException {
        JournalReader.Found found = reader.read(time);
        Fleet fleet = found.moment().fleet();
        Set<String> configured =
                config.connections().stream().map(Connection::name).collect(Collectors.toSet());
        String former = fleet.sources().stream()
                .filter(source -> !source.followed() && !configured.contains(source.name()))
                .map(SourceStatus::name)
                .collect(Collectors.joining(", "));
        List<Message> notes = new ArrayList<>();
        // A follower's configuration never had the recorder's connections.
        if (!former.isEmpty() && !config.operations().follows()) {
            notes.add(Message.of("replay.formerNames", former));
        }
        if (!found.allSamples()) {
            notes.add(Message.of("replay.samplesMissing"));
        }
        return new Recalled(time, fleet, found.moment().recent(), List.copyOf(notes));
    }

    @Override
    public JournalExtent recorded() throws HistoryException {
        return journal.extent();
    }

    @Override
    public Recalled read(Instant time) throws HistoryException {
        return recall(reader, time, config());
    }

    @Override
    public Recalled read(Event event) throws HistoryException {
        Instant latest = event.time().plus(LATEST_REPORT);
        Recalled first = read(
                journal.extent().atOrAfter(event.time()).filter(latest::isAfter).orElse(event.time()));
        Recalled tried = first;
        for (int step = 0; step < MOST_STEPS && !Comparison.shows(tried.fleet(), event); step++) {
            Optional<Instant> next = change(tried.time(), true).filter(latest::isAfter);
            if (next.isEmpty()) {
                break;
            }
            tried = read(next.get());
        }
        return Comparison.shows(tried.fleet(), event) ? tried : first;
    }

    @Override
    public Optional<Instant> change(Instant from, boolean forward) throws HistoryException {
        return journal.change(from, forward);
    }

    @Override
    public void show(@Nullable Recalled moment) {
        shown = moment;
        if (moment == null) {
            // The reader's place in the journal is as large as a fleet.
            reader = journal.reader();
            if (startDeferred.getAndSet(false)) {
                present.fleets().start();
            }
        }
        listeners.forEach(Runnable::run);
    }

    @Override
    public Optional<Recalled> shown() {
        return Optional.ofNullable(shown);
    }

    @Override
    public Backend present() {
        return present;
    }

    @Override
    public Replay replay() {
        return this;
    }

    @Override
    public Fleets fleets() {
        return new ShownFleets();
    }

    @Override
    public Actions actions() {
        return new BarredActions(present.actions(), this::moment);
    }

    @Override
    public Alerts alerts() {
        return new BarredAlerts(present.alerts(), bar);
    }

    @Override
    public Notes notes() {
        return present.notesOf(this);
    }

    @Override
    public Past past() {
        return shown().map(present::pastAt).orElseGet(present::past);
    }

    @Override
    public Records records() {
        return new LiveRecords(present.engine(), () -> shown == null);
    }

    @Override
    public Archive archive() {
        return moment().map(present::archiveAt).orElseGet(present::archive);
    }

    @Override
    public AiLibrary aiLibrary() {
        return new BarredLibrary(present.aiLibrary(), bar);
    }

    @Override
    public Connections connections() {
        return new BarredConnections(present.connections(), bar);
    }

    @Override
    public Config config() {
        return present.config();
    }

    @Override
    public Clock clock() {
        InstantSource now = () -> moment().orElseGet(present.clock()::instant);
        return now.withZone(present.clock().getZone());
    }

    @Override
    public String user() {
        return present.user();
    }

    @Override
    public String withoutSecrets(String text) {
        return present.withoutSecrets(text);
    }

    @Override
    public void close() {
        present.close();
    }

    private final class ShownFleets implements Fleets {
        private final Fleets live = present.fleets();

        @Override
        public void start() {
            if (shown == null) {
                live.start();
            } else {
                startDeferred.set(true);
            }
        }

        @Override
        public boolean started() {
            return live.started();
        }

        @Override
        public Fleet latest() {
            return shown().map(Recalled::fleet).orElseGet(live::latest);
        }

        @Override
        public void subscribe(Runnable listener) {
            listeners.add(listener);
            live.subscribe(() -> {
                if (shown == null) {
                    listener.run();
                }
            });
        }

        @Override
        public CompletableFuture<Fleet> firstRound() {
            return shown().map(moment -> CompletableFuture.completedFuture(moment.fleet()))
                    .orElseGet(live::firstRound);
        }

        @Override
        public Pulse pulse(Fleet fleet) {
            return present.watch().pulse(fleet, clock().instant());
        }

        @Override
        public void refresh() {
            if (shown == null) {
                live.refresh();
            }
        }
    }
}
