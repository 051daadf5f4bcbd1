package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.SqliteStore;
import dev.pcmconsole.services.store.Store;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The counts of whole hours against the events themselves. {@link PostgresSummariesConformance} does the same on PostgreSQL. */
class SummariesTest extends StoreFixture {
    private static final List<String> ENDS = List.of("succeeded", "failed", "cancelled", "gone");
    private static final List<String> NODES = List.of("n1", "n2", "n3", "n\n4");

    private final Random random = new Random(7);
    private final Map<String, List<String>> about = new HashMap<>();

    @Test
    void theyAgreeThroughLateEventsRepeatsPruningAndTakeovers() throws Exception {
        Console console = open();
        List<Event> last = List.of();
        for (int round = 0; round < 18; round++) {
            if (round % 5 == 4) {
                closeAll();
                console = open();
            }
            List<Event> late = randomEvents(150, Duration.ofHours(round % 3 == 0 ? 12 : 1));
            write(console, Stream.concat(last.stream().limit(20), late.stream()).toList());
            assertAgree(console.history());
            last = late;
            clock.advance(Duration.ofMinutes(11 + random.nextInt(60)));
            keep(
                    console,
                    new Operations.Retention(
                            Duration.ofHours(14), round == 12 ? size(console) * 9 / 10 : KEEP.bytes()));
            assertAgree(console.history());
        }

        assertThat(number(console, "SELECT count(*) FROM summaries")).isBetween(13L, 15L);
        assertThat(number(console, "SELECT count(*) FROM cuts WHERE what = 'tasks'"))
                .isOne();
    }

    @Test
    void anHourThatIsSummedUpIsNotReadAgain() throws Exception {
        Console console = open();
        write(console, randomEvents(200, Duration.ofHours(3)));
        clock.advance(Duration.ofHours(2));
        keep(console, KEEP);
        Span all = new Span(Instant.EPOCH, clock.instant());
        Handover before = console.history().handover(all);
        run(console, "DELETE FROM events WHERE kind = 'tasks'");

        assertThat(console.history().handover(all).tasks()).isNotEmpty().isEqualTo(before.tasks());
    }

    @Test
    void aHistoryOfTheVersionBeforeIsSummedUpOverSeveralRounds() throws Exception {
        try (Store earlier = openStore(Tables.STEPS.subList(0, 4))) {
            earlier.use(sql -> sql.transaction(inside -> inside.runEach(
                    "INSERT INTO events VALUES (?, 'tasks', 'k', 'k', NULL, NULL, NULL, 'info', 'gone', '[\"history.gone\"]', NULL)",
                    IntStream.range(0, 70).boxed().toList(),
                    hour -> Sql.values(clock.instant().minus(Duration.ofHours(hour + 1))))));
        }
        Console console = open();
        assertAgree(console.history());
        keep(console, KEEP);
        long first = number(console, "SELECT count(*) FROM summaries");
        assertAgree(console.history());
        keep(console, KEEP);

        assertThat(first).isBetween(1L, 69L);
        assertThat(number(console, "SELECT sum(gone) FROM tallies")).isEqualTo(70);
    }

    @Test
    void aScopeAndAKindNarrowTheNewestEvents() throws Exception {
        Console console = open();
        write(console, randomEvents(400, Duration.ofHours(3)));
        List<Event> all = events(console);
        Instant since = clock.instant().minus(Duration.ofHours(2));

        for (Scope scope : List.of(Scope.ALL, new Scope("p1", null), new Scope(null, "t1"), new Scope("p2", "t0"))) {
            for (boolean withTasks : List.of(true, false)) {
                assertThat(console.history().events(since, scope, withTasks, 25))
                        .isNotEmpty()
                        .isEqualTo(all.stream()
                                .filter(event ->
                                        !event.time().isBefore(since) && (withTasks || event.kind() != RowKind.TASKS))
                                .filter(event ->
                                        scope.tenant() == null || scope.tenant().equals(event.tenant()))
                                .filter(event -> scope.participant() == null
                                        || (event.participant() != null
                                                && scope.participant()
                                                        .equals(event.participant()
                                                                .key())))
                                .limit(25)
                                .toList());
            }
        }
    }

    @Test
    void aHandoverCountsTheAlertsThatItDoesNotList() throws Exception {
        Console console = open();
        AlertBook book = new AlertBook();
        for (NodeState state : List.of(NodeState.DOWN, NodeState.DOWN, NodeState.IDLE, NodeState.IDLE)) {
            judge(console, book, state);
            clock.advance(Duration.ofMinutes(2));
        }
        run(console, """
                WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 2004)
                INSERT INTO alerts SELECT id, fired - n, since, raised, confirmed, resolved, finding FROM alerts, copies""");

        Handover found = console.history().handover(new Span(TestSources.START, clock.instant()));

        assertThat(found.alerts()).hasSize(2000);
        assertThat(found.earlierAlerts()).isEqualTo(5);
    }

    Store openStore(List<String> steps) {
        return new SqliteStore(file(), folder, steps, false, clock);
    }

    /** Over a period that begins and ends within an hour, and over one that has no end. */
    final void assertAgree(History history) throws HistoryException {
        List<Event> stored = history.events(Instant.EPOCH, Scope.ALL, true, 1_000_000);
        Instant since = clock.instant().minusSeconds(random.nextInt(16 * 3600));
        Instant until = since.plusSeconds(random.nextInt(8 * 3600));
        assertAgree(history, since, stored);
        assertAgree(
                history.asOf(until),
                since,
                stored.stream().filter(event -> !event.time().isAfter(until)).toList());
    }

    private void assertAgree(History history, Instant since, List<Event> stored) throws HistoryException {
        Handover found = history.handover(new Span(since, clock.instant()));
        List<Event> within =
                stored.stream().filter(event -> !event.time().isBefore(since)).toList();
        assertThat(found.changeCount())
                .isEqualTo(within.stream()
                        .filter(event -> event.kind() == RowKind.NODES)
                        .count());
        assertThat(found.tasks())
                .containsExactlyInAnyOrderElementsOf(within.stream()
                        .filter(event -> event.kind() == RowKind.TASKS && ENDS.contains(event.state()))
                        .collect(Collectors.groupingBy(event -> Optional.ofNullable(event.participantName())))
                        .entrySet()
                        .stream()
                        .map(site -> tally(site.getKey().orElse(null), site.getValue()))
                        .toList());
        String node = NODES.get(random.nextInt(NODES.size()));
        Node row = Node.named(Fleets.SITE, node).state(NodeState.IDLE).build();
        assertThat(history.eventsOf(RowKind.NODES, row))
                .isEqualTo(stored.stream()
                        .filter(event ->
                                about.getOrDefault(event.rowKey(), List.of()).contains(row.key()))
                        .limit(100)
                        .toList());
    }

    private static Handover.Tally tally(String name, List<Event> ended) {
        long[] counts = ENDS.stream()
                .mapToLong(end -> ended.stream()
                        .filter(event -> event.state().equals(end))
                        .count())
                .toArray();
        return new Handover.Tally(name, counts[0], counts[1], counts[2], counts[3]);
    }

    /** Some are on the edge of an hour. */
    final List<Event> randomEvents(int count, Duration past) {
        return Stream.generate(() -> {
                    int dice = random.nextInt(20);
                    RowKind kind = dice == 0 ? RowKind.ALERTS : dice < 5 ? RowKind.NODES : RowKind.TASKS;
                    Instant time = clock.instant().minusMillis(random.nextLong(past.toMillis()));
                    String key = "k" + random.nextLong();
                    String site = "p" + random.nextInt(4);
                    if (kind == RowKind.ALERTS) {
                        about.put(
                                key,
                                Stream.generate(() -> NODES.get(random.nextInt(NODES.size())))
                                        .limit(2)
                                        .map(name -> Node.named(Fleets.SITE, name)
                                                .state(NodeState.IDLE)
                                                .build()
                                                .key())
                                        .toList());
                    }
                    return new Event(
                            dice == 19 && past.toHours() > 3
                                    ? time.truncatedTo(ChronoUnit.HOURS).minusMillis(random.nextInt(2))
                                    : time,
                            kind,
                            key,
                            key,
                            site.equals("p3") ? null : new ParticipantRef(site, site),
                            "t" + random.nextInt(2),
                            Severity.INFO,
                            random.nextInt(5) == 0 ? "running" : ENDS.get(random.nextInt(ENDS.size())),
                            Message.of("history.gone"),
                            about.getOrDefault(key, List.of()));
                })
                .limit(count)
                .toList();
    }

    static void write(Console console, List<Event> events) throws HistoryException {
        console.history()
                .database
                .use(sql -> sql.transaction(inside -> {
                    EventTable.write(inside, events);
                    return true;
                }));
    }

    final void keep(Console console, Operations.Retention retention) {
        console.recorder().record(Fleets.at(clock.instant()).build(), clock.instant(), retention);
        assertThat(console.recorder().failure()).isEmpty();
    }

    @Override
    final long size(Console console) throws HistoryException {
        return console.history().database.use(sql -> {
            sql.afterDeleting();
            return sql.bytesInUse();
        });
    }

    static long number(Console console, String query) throws HistoryException {
        return console.history().database.use(sql -> sql.number(query));
    }
}
