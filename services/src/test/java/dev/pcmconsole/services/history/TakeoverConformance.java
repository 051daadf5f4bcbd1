package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.testing.RealPostgres;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lead of a team passes between consoles, on a real PostgreSQL server and a clock of the test's. */
class TakeoverConformance extends StoreFixture {
    private static final Duration ROUND = Duration.ofSeconds(10);
    private static final String RUN_OUT = "UPDATE leader SET expires = NULL";

    @BeforeEach
    void empty() {
        RealPostgres.shared().empty();
    }

    @Override
    History openHistory() {
        return Teams.as(RealPostgres.RECORDER, clock);
    }

    /** One console sees everything two rounds after the other. A leader that dies is replaced two rounds later. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void wheneverLeadersDieEveryChangeIsStoredAndEveryAlertToldOnce(long seed) throws Exception {
        Random random = new Random(seed);
        List<NodeState> truth = new ArrayList<>();
        for (int phase = 0; phase < 9; phase++) {
            NodeState state = phase % 2 == 0 ? NodeState.IDLE : NodeState.DOWN;
            IntStream.range(0, 14 + random.nextInt(6)).forEach(any -> truth.add(state));
        }
        List<Console> consoles = List.of(open(), open());
        List<AlertBook> books = List.of(new AlertBook(), new AlertBook());
        List<AlertChange.Step> told = new ArrayList<>();
        int leader = 0;
        int deadFor = 0;
        int takeovers = 0;

        for (int round = 0; round < truth.size(); round++) {
            if (deadFor == 0 && round < truth.size() - 6 && random.nextInt(5) == 0) {
                // From here on its writes are rolled back, as if it were cut off.
                run(consoles.get(0), "UPDATE leader SET holder = 'nobody', term = term + 1");
                deadFor = 3;
            } else if (deadFor > 0 && --deadFor == 0) {
                run(consoles.get(0), RUN_OUT);
                leader = 1 - leader;
                books.get(leader).adopt(claim(consoles.get(leader)));
                claim(consoles.get(1 - leader));
                takeovers++;
            }
            for (int i = 0; i < 2; i++) {
                judge(consoles.get(i), books.get(i), truth.get(Math.max(0, round - 2 * i)));
                consoles.get(i).recorder().takeStoredSteps().forEach(change -> told.add(change.step()));
            }
            clock.advance(ROUND);
        }

        List<Event> events = events(consoles.get(0)).stream()
                .sorted(Comparator.comparing(Event::time))
                .toList();
        assertThat(takeovers).isGreaterThan(10);
        assertThat(events)
                .filteredOn(event -> event.kind() == RowKind.NODES)
                .extracting(Event::state)
                .isEqualTo(fourTimes("down", "idle"));
        assertThat(events)
                .filteredOn(event -> event.kind() == RowKind.ALERTS)
                .extracting(Event::state)
                .isEqualTo(fourTimes("firing", "resolved"));
        assertThat(told).isEqualTo(fourTimes(AlertChange.Step.FIRED, AlertChange.Step.RESOLVED));
        assertThat(consoles.get(0).history().alerts()).hasSize(4).noneMatch(Alert::active);
        Span all = new Span(TestSources.START, clock.instant());
        assertThat(consoles.get(0).history().usage(all).get(0).observedPercent())
                .isBetween(40.0, 100.0);
    }

    @Test
    void aRecorderTakesTheLeadFromAWindowAndItsBoundsOutlastIt() throws Exception {
        Console window = open();
        Console other = open();
        Console recorder = open();
        Operations.Retention year = new Operations.Retention(Duration.ofDays(366), 1L << 32);
        assertThat(List.of(window, other))
                .extracting(console -> console.recorder().hasTurn())
                .containsExactly(true, false);

        recorder.history().lease().orElseThrow().claim(Lease.Rank.WITHOUT_SOURCES, year);
        assertThat(recorder.recorder().hasTurn()).isFalse();
        recorder.history().lease().orElseThrow().claim(Lease.Rank.RECORDER, year);
        other.history().lease().orElseThrow().claim(Lease.Rank.RECORDER, year);
        minute(window, 1);

        assertThat(window.recorder().failure()).hasValue(Message.of("team.leadLost"));
        assertThat(events(window)).isEmpty();
        assertThat(other.recorder().hasTurn()).isFalse();
        claim(window);
        assertThat(window.recorder().hasTurn()).isFalse();

        recorder.recorder().close();
        claim(window);
        minute(window, 0);
        clock.advance(Duration.ofDays(100));
        minute(window, 0);
        assertThat(events(window)).hasSize(1);
    }

    @Test
    void whatCouldNotBeWrittenIsDeliveredOnceWhenTheServerIsBack() throws Exception {
        Console console = open();
        AlertBook book = new AlertBook();
        judge(console, book, NodeState.IDLE);
        RealPostgres.shared().stop();
        try {
            for (int minute = 0; minute < 5; minute++) {
                clock.advance(Duration.ofMinutes(1));
                judge(console, book, NodeState.DOWN);
            }
            assertThat(console.recorder().failure()).map(Message::key).hasValue("team.away");
            assertThat(console.recorder().takeStoredSteps()).isEmpty();
        } finally {
            RealPostgres.shared().start();
        }
        clock.advance(Duration.ofMinutes(1));
        judge(console, book, NodeState.DOWN);

        assertThat(console.recorder().failure()).isEmpty();
        assertThat(events(console)).extracting(Event::state).containsExactlyInAnyOrder("down", "firing");
        assertThat(console.recorder().takeStoredSteps())
                .extracting(AlertChange::step)
                .containsExactly(AlertChange.Step.FIRED);
        assertThat(console.history()
                        .usage(new Span(TestSources.START, clock.instant()))
                        .get(0)
                        .observedPercent())
                .isBetween(99.9, 100.0);
        assertThat(console.history().observed(Instant.EPOCH))
                .containsExactly(new Span(TestSources.START, clock.instant()));
    }

    @Test
    void aWriteWhoseAnswerWasLostIsNotCountedTwice() throws Exception {
        clock.advance(Duration.ofNanos(123_456));
        Console console = open();
        minute(console, 0);
        RealPostgres.shared().stop();
        minute(console, 0);
        RealPostgres.shared().start();
        // As if the write had got through. Its sample is then not written again, so only the next minute is counted.
        run(open(), "UPDATE observed SET finish = finish + 60000");
        minute(console, 0);

        assertThat(console.history()
                        .usage(new Span(TestSources.START, TestSources.START.plusSeconds(120)))
                        .get(0)
                        .observedPercent())
                .isBetween(49.0, 51.0);
    }

    private static <T> List<T> fourTimes(T first, T second) {
        return IntStream.range(0, 8).mapToObj(i -> i % 2 == 0 ? first : second).toList();
    }
}
