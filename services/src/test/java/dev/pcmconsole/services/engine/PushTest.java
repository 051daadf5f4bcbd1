package dev.pcmconsole.services.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.action.Offer;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.FirstRows;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.source.Writes;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PushTest extends EngineFixture {
    private final AtomicInteger reads = new AtomicInteger();
    private final List<Runnable> listeners = new ArrayList<>();
    private final List<Consumer<Report>> firstRows = new ArrayList<>();
    private Runnable whileReading = () -> {};

    private final class Pushing implements SourceType, Source, Pushes, FirstRows, Writes {
        @Override
        public String name() {
            return "pushing";
        }

        @Override
        public SourceRole role() {
            return SourceRole.SCHEDULER;
        }

        @Override
        public Set<RowKind> feeds() {
            return Set.of(RowKind.SERVING);
        }

        @Override
        public List<Setting> settings() {
            return List.of();
        }

        @Override
        public Source open(Connection connection, SourceContext context) {
            return this;
        }

        @Override
        public Report read() {
            whileReading.run();
            return Report.at(clock.instant())
                    .version("read " + reads.incrementAndGet())
                    .build();
        }

        @Override
        public List<Probe> probes() {
            return List.of();
        }

        @Override
        public void watch(Runnable changed) {
            listeners.add(changed);
        }

        @Override
        public void offerFirstRows(Consumer<Report> listener) {
            firstRows.add(listener);
        }

        @Override
        public List<Capability<?>> capabilities() {
            return List.of(new Capability<TaskActions.Cancel>() {
                @Override
                public Class<TaskActions.Cancel> type() {
                    return TaskActions.Cancel.class;
                }

                @Override
                public Result send(TaskActions.Cancel action, Target target) {
                    throw new AssertionError("Nothing is to be sent");
                }

                @Override
                public Optional<Result> check(TaskActions.Cancel action, Target target, Instant sent) {
                    return Optional.empty();
                }
            });
        }

        @Override
        public void close() {}
    }

    @Test
    void aBurstOfPushesIsOneRoundThatDoesNotWaitForThePoll() {
        start(Connection.to("cluster", new Pushing(), null).refresh(Duration.ofHours(1)));

        IntStream.range(0, 100).forEach(i -> listeners.get(0).run());
        time.pass(Duration.ofMillis(20));
        assertThat(status("cluster").version()).isEqualTo("read 2");
        pass(60);
        assertThat(reads).hasValue(2);
    }

    @Test
    void aCommandDoesNotWatch() {
        create(Appetite.once(RowKind.SERVING), time, Connection.to("cluster", new Pushing(), null));
        engine.start();
        pass(60);

        assertThat(listeners).isEmpty();
        assertThat(firstRows).isEmpty();
        assertThat(reads).hasValue(1);
    }

    @Test
    void firstRowsAreMaskedAndShownButNeverJudgedOrStored() {
        Task early = Task.of("k", "1", "run token=abcdef", TaskKind.AI)
                .origins(List.of(new Origin("cluster", "1")))
                .build();
        List<Fleet> told = new ArrayList<>();
        List<Object> meanwhile = new ArrayList<>();
        whileReading = () -> {
            engine.subscribe(told::add);
            firstRows
                    .get(0)
                    .accept(Report.at(clock.instant()).tasks(List.of(early)).build());
            pass(1);
            meanwhile.addAll(List.of(
                    engine.shown().tasks().get(0).name(),
                    engine.shown().sources().get(0).state(),
                    engine.merged().readings().get(0).report() == null,
                    engine.firstRound().isDone()));
        };
        start(Connection.to("cluster", new Pushing(), null));

        assertThat(meanwhile).containsExactly("run token=" + Masking.MASK, SourceState.LOADING, true, false);
        assertThat(told).isNotEmpty().allMatch(fleet -> fleet.tasks().isEmpty());
        assertThat(engine.shown()).isSameAs(engine.fleet());
    }

    @Test
    void firstRowsTakeNoActionUntilTheRoundHasEnded(@TempDir Path folder) {
        Task early = Task.of("k", "1", "run", TaskKind.AI)
                .origins(List.of(new Origin("cluster", "1")))
                .build();
        create(Appetite.LIVE, time, Connection.to("cluster", new Pushing(), null));
        Operator operator = new Operator(
                engine, new AuditLog(folder.resolve("audit"), "ops", clock, engine.redactor(), Message::key), clock);
        List<Offer> meanwhile = new ArrayList<>();
        whileReading = () -> meanwhile.add(operator.offer(TaskActions.Cancel.class, early));

        engine.start();
        pass(2);

        assertThat(meanwhile)
                .containsExactly(new Offer.Refused(early.label(), null, Message.of("action.stillLoading", "cluster")));
        assertThat(operator.offer(TaskActions.Cancel.class, early)).isInstanceOf(Offer.Ready.class);
    }
}
