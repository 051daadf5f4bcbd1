package dev.pcmconsole.services.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PushTest extends EngineFixture {
    private final AtomicInteger reads = new AtomicInteger();
    private final List<Runnable> listeners = new ArrayList<>();

    private final class Pushing implements SourceType, Source, Pushes {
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
        assertThat(reads).hasValue(1);
    }
}
