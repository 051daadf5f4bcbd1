package dev.pcmconsole.app.testing;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.FleetMerge;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.AiLibrary;
import dev.pcmconsole.services.backend.Alerts;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.backend.Fleets;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.codec.ReadingCodec;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.Operations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Assertions;

/** A back end with no engine and no server: one fleet, merged from readings that were stored as bytes. */
public record RecordedBackend(Fleet fleet, Config config) implements Backend {
    private static final Message RECORDED = Message.verbatim("This is a recording");

    /** {@code frames} are by the name of their source. */
    public static RecordedBackend of(Instant time, List<byte[]> readings, Map<String, byte[]> frames)
            throws IOException {
        List<Reading> decoded = new ArrayList<>();
        for (byte[] bytes : readings) {
            decoded.add(ReadingCodec.decode(bytes));
        }
        Map<String, FrameRing> rings = new HashMap<>();
        for (Map.Entry<String, byte[]> source : frames.entrySet()) {
            rings.put(source.getKey(), ReadingCodec.decodeFrames(source.getValue()));
        }
        Config config = new Config(
                Path.of("recorded.yaml"),
                false,
                true,
                List.of(),
                TenantAliases.NONE,
                IdleRule.DEFAULT,
                Operations.DEFAULT);
        Fleet merged = FleetMerge.merge(time, decoded, config.aliases(), new GpuHistory(rings, config.idle()));
        return new RecordedBackend(
                merged.withAlerts(AlertBook.once(merged, Thresholds.DEFAULT).alerts(), AlertCheck.CURRENT), config);
    }

    @Override
    public Fleets fleets() {
        return new Fleets() {
            @Override
            public void start() {}

            @Override
            public Fleet latest() {
                return fleet;
            }

            @Override
            public void subscribe(Runnable listener) {}

            @Override
            public CompletableFuture<Fleet> firstRound() {
                return CompletableFuture.completedFuture(fleet);
            }

            @Override
            public Pulse pulse(Fleet any) {
                return Pulse.of(any.sources(), fleet.time(), source -> Duration.ofMinutes(3));
            }

            @Override
            public void refresh() {}
        };
    }

    @Override
    public Actions actions() {
        return answering(
                Actions.class,
                Map.of(
                        "offer",
                        new Offer.Refused("", null, RECORDED),
                        "offers",
                        List.of(),
                        "knows",
                        false,
                        "auditPlace",
                        "nowhere",
                        "auditRevision",
                        0L,
                        "audit",
                        new AuditLog.Content(List.of(), 0, false, null)));
    }

    @Override
    public Alerts alerts() {
        return answering(Alerts.class, Map.of("problems", List.of()));
    }

    @Override
    public Past past() {
        Span none = new Span(fleet.time(), fleet.time());
        return answering(
                Past.class,
                Map.of(
                        "load",
                        PastLoad.NONE,
                        "recent",
                        RecentPast.NONE,
                        "problem",
                        Optional.empty(),
                        "skipped",
                        Optional.empty(),
                        "handlings",
                        Map.of(),
                        "cardsOf",
                        List.of(),
                        "observed",
                        List.of(),
                        "handover",
                        new Handover(none, List.of(), List.of(), List.of(), 0, List.of(), null)));
    }

    @Override
    public Records records() {
        return answering(
                Records.class,
                Map.of(
                        "hasScripts",
                        false,
                        "terminalCommands",
                        List.of(),
                        "hasRecords",
                        false,
                        "hasLogs",
                        false,
                        "logs",
                        new Records.LogList(List.of(), List.of(RECORDED))));
    }

    @Override
    public Archive archive() {
        return answering(
                Archive.class,
                Map.of(
                        "clusterWork",
                        Map.of(),
                        "mayHaveRuns",
                        false,
                        "usage",
                        new Archive.Retrieved<>(UsageReport.NONE, 100, List.of(), List.of())));
    }

    @Override
    public AiLibrary aiLibrary() {
        return answering(AiLibrary.class, Map.of("choices", AiChoices.NONE));
    }

    @Override
    public Connections connections() {
        return answering(
                Connections.class, Map.of("runsOwn", true, "refusal", Optional.of(RECORDED), "types", List.of()));
    }

    @Override
    public Clock clock() {
        return Clock.fixed(fleet.time(), ZoneOffset.UTC);
    }

    @Override
    public String user() {
        return "viewer";
    }

    @Override
    public String withoutSecrets(String text) {
        return text;
    }

    @Override
    public void close() {}

    /** Each named method always gives its value. A call of any other fails the test. */
    private static <T> T answering(Class<T> type, Map<String, Object> answers) {
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> Optional.ofNullable(answers.get(method.getName()))
                        .orElseGet(() -> Assertions.fail("A recording cannot answer " + method))));
    }
}
