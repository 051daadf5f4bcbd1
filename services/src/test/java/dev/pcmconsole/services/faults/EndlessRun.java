package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.ThreadScheduler;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.PlayedPrograms;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets one list of the demo, or of a played program, go on for ever under a running engine. */
public final class EndlessRun implements AutoCloseable {
    private static final Map<EndlessList, String> OF_PROGRAMS = Map.of(
            EndlessList.SLURM_COMMAND_JOBS, "jobs",
            EndlessList.SLURM_COMMAND_NODES, "nodes",
            EndlessList.SLURM_COMMAND_ACCOUNTING, "finished",
            EndlessList.NVIDIA_SMI, "gpus");

    /** Also more than the 8 MiB that nvidia-smi may print. */
    private static final int BEYOND_THE_LIMIT = 200_000;

    private final ProxiedDemo demo;
    private final PlayedPrograms programs;
    private final HttpGate campus;
    private final Duration patience;
    private final ThreadScheduler scheduler = new ThreadScheduler();

    public EndlessRun(Path folder, Duration patience) throws IOException, ConfigException {
        this.patience = patience;
        demo = new ProxiedDemo(folder, Clock.fixed(TestSources.START, ZoneOffset.UTC));
        programs = new PlayedPrograms(folder);
        campus = demo.accountedSlurm();
        Path kubeconfig = folder.resolve("kubeconfig");
        Files.writeString(kubeconfig, withoutTls(Files.readString(kubeconfig)));
    }

    /** Gives the refusal, once it has checked that the source has kept its rows and that another is still read. */
    public Message refusalOf(EndlessList list, int records) throws IOException, ConfigException {
        ReplyLimits limits = new ReplyLimits(ReplyLimits.STANDARD.bytes(), patience, records);
        TestClock clock = new TestClock(TestSources.START);
        SourceOpener opener =
                new SourceOpener(clock, Map.of("PATH", programs.folder + ":" + System.getenv("PATH")), limits);
        Appetite present = new Appetite(Appetite.LIVE.kinds(), Set.of(), true);
        try (Engine engine = new Engine(configFor(list), present, opener, new PrometheusType(), scheduler)) {
            engine.start();
            Fleet before = engine.firstRound().join();
            assertThat(before.sources()).allMatch(source -> source.state() == SourceState.OK);
            setEndless(list, new EndlessReplies(list, limits.records()));
            clock.advance(Duration.ofSeconds(10));
            Message refusal = list.name().endsWith("ACCOUNTING")
                    ? refusalOfAccounting(engine, list)
                    : refusalOfRound(engine, list);

            clock.advance(Duration.ofSeconds(10));
            engine.refresh("witness");
            await().atMost(patience)
                    .until(() -> clock.instant()
                            .equals(engine.fleet()
                                    .source("witness")
                                    .orElseThrow()
                                    .lastGood()));
            Set<String> kept = SourceRows.keys(list.connection, engine.fleet());
            assertThat(SourceRows.keys(list.connection, before))
                    .as("the last good rows")
                    .isNotEmpty()
                    .allMatch(kept::contains);
            return refusal;
        } finally {
            setEndless(list, null);
        }
    }

    @Override
    public void close() {
        scheduler.close();
        campus.close();
        demo.close();
    }

    /** Only that source and the witness, which are read when they are asked to. */
    private Config configFor(EndlessList list) throws ConfigException {
        String all = withoutTls(demo.yaml()) + """
                  - {name: commands, type: slurm, local: true, refresh: 1h, timeout: 5m}
                  - {name: smi, type: nvidia-smi, node: box, command: ['%s/nvidia-smi'], refresh: 1h, timeout: 5m}
                  - {name: campus, type: slurm, url: 'http://127.0.0.1:%d', user: ops, token: {file: token}, refresh: 1h}
                """.formatted(programs.folder, campus.port());
        return demo.config(all.lines()
                .filter(line ->
                        !line.contains("{name: ") || line.matches(".*\\{name: (witness|" + list.connection + "),.*"))
                .map(line ->
                        line.replaceFirst("<<: .*", "refresh: 1h, timeout: 5m}").replace("500ms", "1h"))
                .collect(Collectors.joining("\n")));
    }

    /** Goes straight to the gates, since to encrypt the lists would take most of the time. */
    private String withoutTls(String text) {
        String plain = text;
        for (FaultProxy proxy : demo.proxies.values()) {
            plain = plain.replace(proxy.url() + "'", "http://127.0.0.1:" + proxy.gate.port() + "'");
        }
        return plain;
    }

    private void setEndless(EndlessList list, @Nullable EndlessReplies replies) throws IOException {
        if (OF_PROGRAMS.containsKey(list)) {
            // A refused command runs to its end, so one that had none would only use up its time limit.
            programs.setLength(
                    OF_PROGRAMS.get(list),
                    replies == null ? PlayedPrograms.USUAL_LENGTH : replies.limit + BEYOND_THE_LIMIT);
            return;
        }
        Gate before = list.connection.equals("campus") ? campus : demo.proxies.get(list.connection).gate;
        if (before instanceof HttpGate gate) {
            gate.standIn = replies == null ? call -> false : replies::answer;
        } else if (before instanceof GrpcGate gate) {
            gate.edit = replies == null ? reply -> reply : replies::edit;
        }
    }

    private static Message refusalOfAccounting(Engine engine, EndlessList list) {
        Accounting accounting = engine.source(list.connection)
                .orElseThrow()
                .capability(Accounting.class)
                .orElseThrow();
        Message reason = catchThrowableOfType(
                        SourceException.class,
                        () -> accounting.ledger().orElseThrow().runningAt(TestSources.START))
                .reason();
        return refusalIn(List.of(reason), list);
    }

    private Message refusalOfRound(Engine engine, EndlessList list) {
        // A list that is watched is read again only after this.
        engine.source(list.connection).orElseThrow().source().reconnect();
        engine.refresh(list.connection);
        SourceStatus status = await().atMost(patience)
                .until(
                        () -> engine.fleet().source(list.connection).orElseThrow(),
                        source -> source.state() != SourceState.OK);
        return refusalIn(status.messages(), list);
    }

    private static Message refusalIn(List<Message> messages, EndlessList list) {
        return messages.stream()
                .flatMap(EndlessRun::withCauses)
                .filter(message -> list.refusals.contains(message.key()))
                .findFirst()
                .orElseThrow(() -> new AssertionError(list + " ended with " + messages));
    }

    private static Stream<Message> withCauses(Message message) {
        return Stream.concat(
                Stream.of(message),
                message.arguments().stream()
                        .filter(Message.class::isInstance)
                        .flatMap(cause -> withCauses((Message) cause)));
    }
}
