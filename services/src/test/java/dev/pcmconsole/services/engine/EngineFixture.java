package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** An engine on fake sources, whose time the test moves. */
abstract class EngineFixture {
    static SourceException down() {
        return SourceException.unreachable(Message.verbatim("down"));
    }

    final TestClock clock = new TestClock(Instant.parse("2026-03-10T12:00:00Z"));
    final HandScheduler time = new HandScheduler(clock);
    final FakeType coordinators = new FakeType(SourceRole.COORDINATOR);
    final FakeType metrics = new FakeType(SourceRole.METRICS);
    final FakeType.Server hub = coordinators.server("hub");
    Engine engine;

    static Config config(ConnectionBuilder... connections) {
        return new Config(
                Path.of("config.yaml"),
                false,
                false,
                Stream.of(connections).map(ConnectionBuilder::build).toList(),
                TenantAliases.NONE,
                IdleRule.DEFAULT,
                Operations.DEFAULT);
    }

    void create(Appetite appetite, Scheduler scheduler, ConnectionBuilder... connections) {
        engine = new Engine(
                config(connections),
                appetite,
                new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD),
                metrics,
                scheduler);
    }

    /** Starts a live engine, and lets its first rounds end. */
    void start(ConnectionBuilder... connections) {
        create(Appetite.LIVE, time, connections);
        engine.start();
        pass(2);
    }

    void pass(long seconds) {
        time.pass(Duration.ofSeconds(seconds));
    }

    SourceStatus status(String source) {
        return engine.fleet().source(source).orElseThrow();
    }

    @AfterEach
    void stop() {
        engine.close();
    }
}
