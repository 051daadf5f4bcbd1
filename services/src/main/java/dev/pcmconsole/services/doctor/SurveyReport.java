package dev.pcmconsole.services.doctor;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the report of a survey. Of a failure it takes only the key of its text, since the words may quote anything. */
final class SurveyReport {
    private static final Duration LAST_CALLS = Duration.ofSeconds(3);
    private static final Pattern RELEASE = Pattern.compile("v?\\d{1,4}\\.\\d{1,3}(\\.\\d{1,3})?(?![\\d.])");

    /** The findings of steps that let the check go on, though the route gave no good answer. */
    private static final Map<String, String> NOT_OK =
            Map.of("rest.probe.absent", "absent", "rest.probe.refuses", "refused", "rest.probe.untried", "untried");

    private final Set<String> names = ConcurrentHashMap.newKeySet();
    private final Map<String, Trace> traces = new ConcurrentHashMap<>();
    private final Map<String, ObjectNode> entries = new ConcurrentHashMap<>();

    Trace traceOf(Connection connection) {
        return traces.computeIfAbsent(connection.name(), any -> new Trace(names));
    }

    /** Describes the connection before anything is asked of it. */
    void begin(SourceOpener.Opened opened) {
        Connection connection = opened.connection();
        names.add(connection.name());
        names.addAll(connection.texts().values());
        ObjectNode entry = entry(connection.name())
                .put("followed", connection.followed())
                .put(
                        "scheme",
                        connection.url() == null ? null : connection.endpoint().scheme())
                .put("ssh", connection.ssh() != null)
                .put(
                        "credentials",
                        connection.password() != null ? "password" : connection.token() != null ? "token" : null);
        entry.putArray("steps");
        opened.capability(Pushes.class).ifPresent(source -> source.watch(() -> {}));
    }

    /**
     * Makes the reads that the check has not: the steps after one that failed, and those made on demand. A server that
     * answers in an odd way is the one of which a report must tell most.
     */
    void finish(SourceOpener.Opened opened, List<Probe> untried, Supplier<@Nullable Report> round) {
        String name = opened.connection().name();
        boolean reachable = true;
        for (Probe probe : untried) {
            reachable = reachable && run(opened, probe.name(), probe.check()::run);
        }
        Report report = round.get();
        if (report != null) {
            Matcher release = RELEASE.matcher(requireNonNullElse(report.version(), ""));
            entry(name).put("serverVersion", release.lookingAt() ? release.group() : null);
            report.problems().stream()
                    .map(Message::key)
                    .distinct()
                    .forEach(entry(name).putArray("problems")::add);
            for (Map.Entry<String, SourceCalls.Call<?>> read :
                    OnDemandReads.of(opened, report).entrySet()) {
                reachable = reachable && run(opened, read.getKey(), read.getValue());
            }
        }
        try {
            traceOf(opened.connection()).awaitCalls(LAST_CALLS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Runs a step, and notes how it ended and how long it took. */
    <T> T timed(SourceOpener.Opened opened, String step, SourceCalls.Call<T> call) throws SourceException {
        ObjectNode line =
                entry(opened.connection().name()).withArray("steps").addObject().put("step", step);
        long began = System.nanoTime();
        try {
            T result = SourceCalls.guarded(opened.context().redactor(), call);
            line.put("status", result instanceof Message finding ? NOT_OK.getOrDefault(finding.key(), "ok") : "ok");
            return result;
        } catch (SourceException e) {
            line.put("status", Names.of(e.state())).put("cause", e.reason().key());
            throw e;
        } finally {
            line.put("milliseconds", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
        }
    }

    /** The connections are numbered in the order of the checks. */
    String text(List<Checkup> checkups) {
        ObjectNode report = Json.MAPPER
                .createObjectNode()
                .put("format", 1)
                .put("console", Doctor.class.getPackage().getImplementationVersion());
        ArrayNode connections = report.putArray("connections");
        for (Checkup checkup : checkups) {
            ObjectNode out = connections
                    .addObject()
                    .put("number", connections.size())
                    .put("type", checkup.type())
                    .put("healthy", checkup.healthy());
            out.setAll(entry(checkup.name()));
            traces.getOrDefault(checkup.name(), Trace.OFF).writeTo(out.putArray("calls"));
        }
        return report.toPrettyString() + "\n";
    }

    /** False if the server is out of reach, so that every further read would only wait. */
    private boolean run(SourceOpener.Opened opened, String step, SourceCalls.Call<?> call) {
        try {
            timed(opened, step, call);
            return true;
        } catch (SourceException e) {
            return e.state() != SourceState.UNREACHABLE;
        }
    }

    private ObjectNode entry(String connection) {
        return entries.computeIfAbsent(connection, any -> Json.MAPPER.createObjectNode());
    }
}
