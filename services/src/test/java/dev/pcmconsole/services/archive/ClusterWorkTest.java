package dev.pcmconsole.services.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.ClusterWork;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** An AI cluster's hours and completed tasks, from what the history saw. */
class ClusterWorkTest {
    private static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");
    private static final Pool UNKNOWN = Pool.UNKNOWN;

    private final TestClock clock = new TestClock(NOON);

    @AutoClose
    private final History history = new History(null, false, clock, Message::key);

    @AutoClose
    private final Recorder recorder = new Recorder(history, null);

    private static TaskBuilder task(String id, TaskState state) {
        return Task.of("east/" + id, id, "train", TaskKind.AI)
                .participant(Fleets.SITE)
                .user("ann")
                .state(state)
                .origins(List.of(new Origin("east", id)));
    }

    /** Records one more minute, and gives the figures so far. */
    private ClusterWork minute(Pool cards, Pool cores, TaskBuilder... tasks) throws HistoryException {
        Cluster cluster = new Cluster(
                "1",
                new Adapter("east", "2", "ai", ParticipantType.AI),
                Map.of(),
                false,
                null,
                List.of(),
                null,
                List.of(),
                null);
        Fleet fleet = Fleets.at(clock.instant())
                .participants(List.of(Participant.named(Fleets.SITE, "1")
                        .cluster(cluster)
                        .gpus(cards)
                        .cpus(cores)
                        .origins(List.of(new Origin("east", "1")))
                        .build()))
                .tasks(Stream.of(tasks).map(TaskBuilder::build).toList())
                .build();
        recorder.record(fleet, clock.instant(), Operations.DEFAULT.retention());
        clock.advance(Duration.ofMinutes(1));
        return Archives.of(Optional::empty, history, clock)
                .clusterWork(new Span(NOON, clock.instant()), fleet)
                .get(Fleets.SITE.key());
    }

    @Test
    void hoursAreTheClustersOwnFiguresAndATaskThatStatesItsCardsIsNotCountedTwice() throws Exception {
        TaskBuilder[] running = {
            task("1", TaskState.RUNNING), task("2", TaskState.RUNNING).gpus(20L)
        };
        Pool cards = Pool.of(100, 60, 40);

        assertThat(minute(cards, UNKNOWN, running).cards().known()).isNull();
        minute(cards, UNKNOWN, running);
        ClusterWork work = minute(cards, UNKNOWN, running);

        assertThat(work.cards().allocated()).isCloseTo(2, within(1e-9));
        assertThat(work.cards().atLeast()).isFalse();
        assertThat(work.cores().known()).isNull();
        assertThat(work.observedHours()).isCloseTo(2 / 60.0, within(1e-9));
    }

    @Test
    void aMinuteWithoutAFigureMakesTheSumALowerBound() throws Exception {
        minute(UNKNOWN, UNKNOWN);
        minute(Pool.of(8, 0, 8), Pool.of(900, 600, 300));
        ClusterWork work = minute(Pool.of(8, 0, 8), UNKNOWN);

        assertThat(work.cards().known()).isZero();
        assertThat(work.cores().allocated()).isCloseTo(10, within(1e-9));
        assertThat(work.cores().atLeast()).isTrue();
    }

    @Test
    void aCompletedTaskCountsOnceItsClusterIsKnownAndAfterItIsDeleted() throws Exception {
        TaskBuilder done = task("1", TaskState.SUCCEEDED).ended(NOON);

        assertThat(minute(UNKNOWN, UNKNOWN).moreCompleted())
                .as("before any time was watched")
                .isTrue();
        assertThat(minute(UNKNOWN, UNKNOWN, done.participant(null), task("2", TaskState.FAILED)))
                .extracting(ClusterWork::completed, ClusterWork::moreCompleted)
                .containsExactly(0L, true);
        minute(UNKNOWN, UNKNOWN, done.participant(Fleets.SITE));
        assertThat(minute(UNKNOWN, UNKNOWN))
                .extracting(ClusterWork::completed, ClusterWork::moreCompleted)
                .containsExactly(1L, false);
    }
}
