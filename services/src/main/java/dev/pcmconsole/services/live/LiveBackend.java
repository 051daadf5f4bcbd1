package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.gpu.PastHoldings;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.alert.Webhook;
import dev.pcmconsole.services.alertmanager.Forwarder;
import dev.pcmconsole.services.archive.SiteArchive;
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
import dev.pcmconsole.services.backend.Team;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.ThreadScheduler;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryCopy;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.SecretStore;
import dev.pcmconsole.services.setup.Setup;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A running engine with all that belongs to it. The window knows it only as a {@link Backend}. */
public final class LiveBackend implements Backend {
    /**
     * What the machine lends to one run.
     *
     * @param ownFile the configuration that the operator edits, which is not the demo's
     * @param dataFolder holds the audit log and the history; a temporary folder for the demo
     * @param libraryFolder where SQLite's native library may be unpacked
     */
    record Surroundings(
            Clock clock,
            Map<String, String> environment,
            String user,
            ConfigStore ownFile,
            Path dataFolder,
            Path libraryFolder) {
        Path auditFile() {
            return dataFolder.resolve("audit.jsonl");
        }
    }

    private final Surroundings surroundings;
    private final ThreadScheduler scheduler = new ThreadScheduler();
    private final PastHoldings holdings = new PastHoldings();
    private final Engine engine;
    private final Watch watch;
    private final History stored;
    private final Journalling journalling;
    private final @Nullable TeamMember member;
    private final String user;
    private final StoredNotes notes;
    private final SharedChanges shared;
    private final Fleets fleets;
    private final Actions actions;
    private final Forwarder forwarder;
    private final Connections connections;
    private final Runnable afterClosing;

    LiveBackend(Config config, Appetite appetite, Surroundings surroundings, Runnable afterClosing) {
        this.surroundings = surroundings;
        this.afterClosing = afterClosing;
        Clock clock = surroundings.clock();
        Function<Message, String> english = new Texts(Locale.ENGLISH, clock)::get;
        SourceOpener opener = new SourceOpener(clock, surroundings.environment(), ReplyLimits.STANDARD);
        engine = new Engine(config, appetite, opener, SourceTypes.METRICS, scheduler);

        // Only a console that stays open follows alerts through time and records. A command may just read the file.
        boolean stays = appetite.repeats();
        Path file = History.fileFor(surroundings.dataFolder(), config.file());
        TeamStore team = config.operations().team();
        user = team == null ? surroundings.user() : team.user();
        stored = team == null
                ? new History(file, surroundings.libraryFolder(), !stays, clock, english)
                : TeamHistory.open(team, surroundings.environment(), opener.redactor(), !stays, clock);

        Recorder recorder = new Recorder(stored, stays ? file : null);
        watch = new Watch(
                engine::fleet,
                engine::config,
                stored,
                recorder,
                new Webhook(() -> engine.config().operations(), surroundings.environment(), scheduler, english),
                scheduler,
                clock);
        journalling = new Journalling(engine, watch, recorder, scheduler, clock, user());
        notes = new StoredNotes(stored);
        shared = new SharedChanges(watch, notes, scheduler, clock);
        if (stays) {
            engine.subscribe(fleet -> shared.start());
            journalling.follow();
            watch.follow(engine);
            engine.subscribe(holdings::observe);
        }

        AuditLog audit = new AuditLog(surroundings.auditFile(), user(), clock, opener.redactor(), english);
        member = team == null ? null : new TeamMember(team, engine, watch, journalling, audit, scheduler, clock);
        fleets = new LiveFleets(engine, watch, notes, member, stays, new AtomicBoolean());
        Operator operator = new Operator(engine, audit, clock);
        actions = new LiveActions(engine, operator, member == null ? null : member.audit, user(), clock, scheduler);
        forwarder = new Forwarder(engine, watch, operator, recorder::hasTurn, scheduler, clock, english);
        if (stays) {
            forwarder.follow();
        }
        Doctor doctor = new Doctor(opener, SourceTypes.METRICS);
        SecretStore secrets = new SecretStore(surroundings.environment());
        connections = new LiveConnections(
                engine,
                new Setup(surroundings.ownFile(), secrets, engine, doctor, SourceTypes.ALL),
                doctor,
                surroundings.environment());
    }

    /** For a program that embeds the back end and needs more than its front offers, as do the tests. */
    public Engine engine() {
        return engine;
    }

    public Watch watch() {
        return watch;
    }

    @Override
    public Fleets fleets() {
        return fleets;
    }

    @Override
    public Actions actions() {
        return actions;
    }

    @Override
    public Alerts alerts() {
        return new LiveAlerts(watch, forwarder, user());
    }

    @Override
    public Notes notes() {
        return notesOf(this);
    }

    Notes notesOf(Backend front) {
        return new LiveNotes(stored, notes, front);
    }

    @Override
    public Past past() {
        return new LivePast(
                stored, journalling, engine, holdings, watch.pastLoad(), watch::recentPast, null, () -> true);
    }

    @Override
    public Replay replay() {
        return new ReplayBackend(this);
    }

    /** A moment has its own hour of samples, so it needs no stored load. */
    Past pastAt(Replay.Recalled moment) {
        return new LivePast(
                stored.asOf(moment.time()),
                journalling,
                engine,
                new PastHoldings(),
                PastLoad.NONE,
                moment::recent,
                moment,
                fleets::started);
    }

    void runAsRecorder(ConfigFollower.Reader reader) {
        journalling.markHeadless();
        new ConfigFollower(engine, reader, new Texts(Locale.ENGLISH, clock())::get).start(scheduler, clock());
    }

    @Override
    public Records records() {
        return new LiveRecords(engine, () -> true);
    }

    @Override
    public Archive archive() {
        return new SiteArchive(
                stored,
                name -> engine.source(name).flatMap(opened -> opened.capability(Accounting.class)),
                engine.config().aliases(),
                engine.redactor(),
                clock(),
                false);
    }

    /** A site's accounting knows what came later, so for a past moment the history answers alone. */
    Archive archiveAt(Instant moment) {
        return new SiteArchive(
                stored.asOf(moment),
                name -> Optional.empty(),
                engine.config().aliases(),
                engine.redactor(),
                Clock.fixed(moment, clock().getZone()),
                true);
    }

    @Override
    public Optional<Team> team() {
        return Optional.ofNullable(config().operations().team()).map(store -> new Team() {
            @Override
            public Checkup check() {
                return TeamHistory.check(store, stored, clock());
            }

            @Override
            public Path ownHistoryFile() {
                return History.fileFor(surroundings.dataFolder(), config().file());
            }

            @Override
            public HistoryCopy.Result copyIn(Path file) throws HistoryException {
                return TeamHistory.copyIn(file, config(), store, surroundings);
            }
        });
    }

    @Override
    public AiLibrary aiLibrary() {
        return new LiveAiLibrary(engine);
    }

    @Override
    public Connections connections() {
        return connections;
    }

    @Override
    public Config config() {
        return engine.config();
    }

    @Override
    public Clock clock() {
        return surroundings.clock();
    }

    @Override
    public String user() {
        return user;
    }

    @Override
    public String withoutSecrets(String text) {
        return engine.redactor().text(text);
    }

    @Override
    public void close() {
        forwarder.close();
        engine.close();
        if (member != null) {
            member.stop();
        }
        shared.close();
        try {
            journalling.close();
        } finally {
            watch.close();
        }

        scheduler.close();
        afterClosing.run();
    }
}
