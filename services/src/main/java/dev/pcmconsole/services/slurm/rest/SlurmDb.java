package dev.pcmconsole.services.slurm.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.slurm.transport.AccountingFailure.Kind;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import okhttp3.HttpUrl;

/**
 * Calls slurmrestd's routes to slurmdbd. It takes no lock, so a slow database holds up neither the poll nor a write.
 * What concerns accounting alone is thrown as an {@link AccountingFailure}.
 */
final class SlurmDb {
    private static final Duration ABSENCE_LASTS = Duration.ofMinutes(10);
    private static final int NOT_FOUND = 0;

    private final SlurmApi api;
    private final SourceContext context;
    private volatile int version = NOT_FOUND;
    private volatile Instant absentUntil = Instant.MIN;

    SlurmDb(SlurmApi api, SourceContext context) {
        this.api = api;
        this.context = context;
    }

    /** Reads a route that must succeed. Finding nothing is a success. What the sink took counts only if this returns. */
    void read(RecordSink sink, Map<String, String> query, String... route) throws SourceException {
        read(sink, List.copyOf(query.entrySet()), route);
    }

    /** The same with a query in which a name may repeat. */
    void read(RecordSink sink, List<Map.Entry<String, String>> query, String... route) throws SourceException {
        Optional<Answer> answer = call(version(), sink, query, route);
        if (answer.isEmpty()) {
            // The site has moved to a release without this version.
            version = NOT_FOUND;
            answer = call(version(), sink, query, route);
        }
        check(answer.orElseThrow(() -> new AccountingFailure(Kind.ABSENT)));
    }

    /** The last number of the version in use. A site may load another one for accounting than for the controller. */
    int version() throws SourceException {
        int known = version;
        if (known != NOT_FOUND) {
            return known;
        }
        if (context.clock().instant().isAfter(absentUntil)) {
            int controllers = api.versionInUse() == NOT_FOUND ? api.version() : api.versionInUse();
            IntStream others = IntStream.iterate(SlurmApi.NEWEST, n -> n >= SlurmApi.OLDEST, n -> n - 1);
            for (int candidate : IntStream.concat(IntStream.of(controllers), others)
                    .distinct()
                    .toArray()) {
                Counter tres = new Counter();
                Optional<Answer> answer = call(candidate, tres, List.of(), "tres");
                if (answer.isPresent()) {
                    check(answer.get());
                    // A database always counts CPUs, so an empty list means that there is none behind the route.
                    if (tres.count == 0) {
                        break;
                    }
                    version = candidate;
                    return candidate;
                }
            }
            absentUntil = context.clock().instant().plus(ABSENCE_LASTS);
        }
        throw new AccountingFailure(Kind.ABSENT);
    }

    private void check(Answer answer) throws SourceException {
        if (answer.hasError(SlurmError.NO_DATABASE)) {
            throw new AccountingFailure(Kind.STOPPED);
        }
        if (answer.hasError(SlurmError.WINDOW_TOO_WIDE)) {
            throw new AccountingFailure(Kind.TOO_WIDE);
        }
        if (answer.hasError(SlurmError.ACCESS_DENIED)) {
            throw new AccountingFailure(Kind.DENIED);
        }
        boolean nothingFound = !answer.errors().isEmpty()
                && answer.errors().stream().allMatch(error -> error.code() == SlurmError.NOTHING_FOUND);
        if (!nothingFound && !(answer.succeeded() && answer.listed())) {
            throw api.explain(answer);
        }
    }

    private Optional<Answer> call(
            int apiVersion, RecordSink sink, List<Map.Entry<String, String>> query, String... route)
            throws SourceException {
        HttpUrl.Builder url = api.url("slurmdb", apiVersion, route).newBuilder();
        // 22.05 refuses a bare comma or colon.
        query.forEach(part -> url.addEncodedQueryParameter(part.getKey(), URLEncoder.encode(part.getValue(), UTF_8)));
        return api.send(api.request(apiVersion).url(url.build()).build(), sink);
    }

    private static final class Counter implements RecordSink {
        private int count;

        @Override
        public RecordKind kind() {
            return RecordKind.TRES;
        }

        @Override
        public void take(ObjectNode record) {
            count++;
        }
    }
}
