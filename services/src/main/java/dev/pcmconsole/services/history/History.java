package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Handlings;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.GpuHours;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.usage.Use;
import dev.pcmconsole.services.codec.StoredJson;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.PostgresStore;
import dev.pcmconsole.services.store.Revision;
import dev.pcmconsole.services.store.SqliteStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the console remembers of one configuration. Every call does I/O, and any thread may make one. */
public final class History implements AutoCloseable {
    private static final int HANDOVER_CHANGES = 200;

    final Database database;
    private final StoredJson storedJson;
    private final Journal journal;
    private final Instant until;
    private final EventTable events;
    private final AlertTable alerts;
    private final @Nullable Supplier<History> reopened;

    /**
     * With no file, the history is kept in memory. {@code words} is used to find stored messages that have no text any
     * more.
     */
    public History(@Nullable Path file, boolean readOnly, Clock clock, Function<Message, String> words) {
        this(file, file == null ? null : file.toAbsolutePath().getParent(), readOnly, clock, words);
    }

    /** {@code libraryFolder} takes SQLite's native library where the temporary folder is full or lets nothing run. */
    public History(
            @Nullable Path file,
            @Nullable Path libraryFolder,
            boolean readOnly,
            Clock clock,
            Function<Message, String> words) {
        this(
                new Database(new SqliteStore(file, libraryFolder, Tables.STEPS, readOnly, clock), null),
                words,
                () -> new History(file, libraryFolder, true, clock, words));
    }

    /** The history that a team shares. One that is {@code readOnly} leaves the schema as it is, and never leads. */
    public static History ofTeam(
            TeamStore team,
            Credentials credentials,
            ReplyLimits limits,
            boolean readOnly,
            Clock clock,
            Function<Message, String> words) {
        PostgresStore store = new PostgresStore(team, credentials, limits, Tables.STEPS, readOnly, clock);
        return new History(new Database(store, new Lease(store, !readOnly && !team.follow())), words, null);
    }

    private History(Database database, Function<Message, String> words, @Nullable Supplier<History> reopened) {
        this(database, new StoredJson(words), null, reopened, Tables.LATEST);
    }

    private History(
            Database database,
            StoredJson storedJson,
            @Nullable Journal journal,
            @Nullable Supplier<History> reopened,
            Instant until) {
        this.database = database;
        this.storedJson = storedJson;
        this.journal = journal == null ? new Journal(database, storedJson::known) : journal;
        this.reopened = reopened;
        this.until = until;
        events = new EventTable(storedJson, until);
        alerts = new AlertTable(storedJson, until);
    }

    /** The same history without the events and alerts that came after a time. It is closed with this one. */
    public History asOf(Instant time) {
        return new History(database, storedJson, journal, reopened, time.truncatedTo(ChronoUnit.MILLIS));
    }

    /** Only a team's history has one. */
    public Optional<Lease> lease() {
        return Optional.ofNullable(database.lease());
    }

    public Journal journal() {
        return journal;
    }

    /** For each minute in which an alert fired or a node, participant or service failed, the gravest such event. */
    public List<Event> troubles(Instant since) throws HistoryException {
        return database.use(sql -> events.troubles(sql, since));
    }

    /** The history file of a configuration. Every path that leads to the same configuration gives the same file. */
    public static Path fileFor(Path dataFolder, Path config) {
        Path real;
        try {
            real = config.toRealPath();
        } catch (IOException notThere) {
            real = config.toAbsolutePath().normalize();
        }
        return dataFolder
                .toAbsolutePath()
                .resolve("history-"
                        + okio.ByteString.encodeUtf8(real.toString())
                                .sha256()
                                .hex()
                                .substring(0, 16) + ".sqlite");
    }

    /** Why the file was set aside or is not in use, if that is so. */
    public Optional<Message> problem() {
        return database.store().problem();
    }

    /** Whether there is a file to read. Unlike any other call, this one does not load SQLite. */
    public boolean exists() {
        return database.store().exists();
    }

    /** Says how many of the rows that were asked for so far could not be read. */
    public Optional<Message> skipped() {
        int count = database.store().skippedRows();
        return count == 0 ? Optional.empty() : Optional.of(Message.of("history.skipped", count));
    }

    /** The newest first. A participant's key, or a tenant, narrows them. */
    public List<Event> events(Instant since, Scope scope, boolean withTasks, int most) throws HistoryException {
        return database.use(sql -> events.since(sql, since, scope, withTasks, most));
    }

    /**
     * A row's own changes and the alerts about it. For a participant this includes its nodes, and for a tenant its
     * work.
     */
    public List<Event> eventsOf(RowKind kind, Row row) throws HistoryException {
        return database.use(sql -> sql.snapshot(inside -> events.of(inside, kind, row)));
    }

    /** Every alert that is firing, and those that were resolved last. */
    public List<Alert> alerts() throws HistoryException {
        return database.use(alerts::latest);
    }

    public Map<String, Handling> handlings() throws HistoryException {
        return database.use(HandlingTable::read);
    }

    /** The handlings, with the firing alerts that were acknowledged. */
    public Handlings handled() throws HistoryException {
        return database.use(sql -> new Handlings(HandlingTable.read(sql), alerts.acknowledged(sql)));
    }

    public void handle(Map<String, Handling> byAlert) throws HistoryException {
        changeHandlings(byAlert.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> stored -> entry.getValue())));
    }

    /** Each change, by the id of its alert, is given what is stored at the time of the write. */
    public void changeHandlings(Map<String, UnaryOperator<Handling>> changes) throws HistoryException {
        database.use(sql -> HandlingTable.change(sql, changes));
    }

    /** The newest first, whatever {@link #asOf} says, and also those that were removed. */
    public List<Note> notes(int most) throws HistoryException {
        return database.use(sql -> NoteTable.read(sql, most));
    }

    public void addNote(Note note) throws HistoryException {
        database.use(sql -> NoteTable.add(sql, note));
    }

    public void removeNote(String id, String user, Instant now) throws HistoryException {
        database.use(sql -> NoteTable.remove(sql, id, user, now));
    }

    /** A number that changes with each write of a handling or a note, by any console. */
    public long revision() throws HistoryException {
        return database.use(Revision::read);
    }

    /**
     * The same history on a connection of its own, which only reads, so that no slow call of this one holds it up. The caller
     * closes it. There is none for a history in memory, which nobody else can write to, nor for a team's, where each call has
     * a connection of its own.
     */
    public Optional<History> secondReader() throws HistoryException {
        if (reopened == null) {
            return Optional.empty();
        }
        // The first use makes the file, or finds that it cannot be used.
        database.use(sql -> true);
        return database.store().inMemory() ? Optional.empty() : Optional.of(reopened.get());
    }

    /** When a console was recording, in order. */
    public List<Span> observed(Instant since) throws HistoryException {
        return database.use(sql -> sql.list(
                "SELECT * FROM observed WHERE finish >= ? ORDER BY start",
                row -> new Span(row.time("start"), row.time("finish")),
                since));
    }

    public Handover handover(Span period) throws HistoryException {
        Instant since = period.from();
        List<Span> observed = observed(since);
        return database.use(outside -> outside.snapshot(sql -> {
            AlertTable.Listed fired = alerts.since(sql, since);
            List<Event> changes = events.changes(sql, since, HANDOVER_CHANGES);
            Summaries.Counts counts = Summaries.count(sql, new Span(since, until.plusMillis(1)));
            return new Handover(
                    period,
                    observed,
                    fired.alerts(),
                    changes,
                    // A row that was skipped must not pass for an earlier change.
                    counts.changes() > HANDOVER_CHANGES ? counts.changes() : changes.size(),
                    counts.tasks(),
                    Upkeep.cutOf(sql, Upkeep.TASK_EVENTS)
                            .filter(cut -> !cut.isBefore(since))
                            .orElse(null),
                    fired.earlier());
        }));
    }

    /** Use is kept by the hour, so the period must begin on a whole hour of UTC. */
    public List<GpuHours> usage(Span period) throws HistoryException {
        return database.use(
                sql -> UsageTable.hours(sql, period, finishedHours(period).to()));
    }

    /** What was seen to be held in the whole hours of UTC that begin in the period, an entry for each party and hour. */
    public List<Use> allocations(Span period) throws HistoryException {
        return database.use(sql -> AllocationTable.read(sql, finishedHours(period), null));
    }

    /** The same for the participant with that key. */
    public List<Use> allocations(Span period, String participant) throws HistoryException {
        return database.use(sql -> AllocationTable.read(sql, finishedHours(period), participant));
    }

    /** The last rows of the tasks that ended in the period, the newest first, but for those of some participants' keys. */
    public List<Task> finished(Span period, Set<String> except, int most) throws HistoryException {
        Span known = new Span(period.from(), Collections.min(List.of(period.to(), until)));
        return database.use(sql -> FinishedTable.during(sql, known, except, most));
    }

    /** The last rows of the tasks with that id or place in an array. An array's number gives all its tasks. */
    public List<Task> finished(String id, int most) throws HistoryException {
        return database.use(sql -> FinishedTable.withId(sql, id, until, most));
    }

    /** The time up to which such rows were dropped to keep the file within its size, if any were. */
    public Optional<Instant> finishedCut() throws HistoryException {
        return database.use(sql -> Upkeep.cutOf(sql, Upkeep.FINISHED));
    }

    public PastLoad load(Instant since) throws HistoryException {
        return database.use(sql -> UsageTable.load(sql, since));
    }

    /** The censuses and the failed tasks that the overview shows. */
    public RecentPast recent(Instant now) throws HistoryException {
        return database.use(sql -> RecentPast.NONE.with(
                CensusTable.read(sql, now.minus(Census.SPAN)),
                events.failures(sql, now.minus(RecentPast.FAILURES_SPAN), RecentPast.MOST_FAILURES),
                now));
    }

    @Override
    public void close() {
        database.store().close();
    }

    /** An hour that was not over at the time of {@link #asOf} is left out, since it also holds what came after. */
    private Span finishedHours(Span period) {
        Instant lastStart = until.minus(Duration.ofHours(1)).plusMillis(1);
        Instant end = Collections.min(List.of(period.to(), lastStart));
        return new Span(period.from(), Collections.max(List.of(period.from(), end)));
    }
}
