package dev.pcmconsole.services.prometheus;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Expected;
import dev.pcmconsole.services.trace.Trace;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** The HTTP API of Prometheus. */
final class QueryApi {
    private static final Expected LISTING = Expected.of("status data warnings? isPartial?");
    private static final Expected BUILD = Expected.of("status data{version ...}");
    private static final Expected RESULT = Expected.of(
            "status data{resultType result{metric value|values}} warnings? infos? isPartial? error? errorType?");

    /** Quoted texts and lists of labels are passed over, since they hold the site's names. */
    private static final Pattern METRIC = Pattern.compile(
            "__name__=~?\"[^A-Za-z]*+([\\w:]+)|\"(?:\\\\.|[^\"\\\\])*+\"|\\b(?:by|on|without) ?\\([^)]*\\)|([A-Za-z][\\w:]*+)(?! ?[(=!]| by)");

    private final Connection connection;
    private final SourceContext context;

    QueryApi(Connection connection, SourceContext context) {
        this.connection = connection;
        this.context = context;
    }

    void now(String query, ReplyNotes replyNotes, Consumer<Samples> each) throws SourceException {
        ask(context.http().url("api/v1/query"), query, replyNotes, each);
    }

    void at(Instant time, String query, ReplyNotes replyNotes, Consumer<Samples> each) throws SourceException {
        ask(
                context.http().url("api/v1/query").addQueryParameter("time", Long.toString(time.getEpochSecond())),
                query,
                replyNotes,
                each);
    }

    /** The names that had samples in that time. Nothing where the route is closed or unknown, or its list incomplete. */
    Optional<Set<String>> metricNames(String selector, Instant from, Instant to) throws SourceException {
        HttpUrl.Builder url = context.http()
                .url("api/v1/label/__name__/values")
                .addQueryParameter("match[]", selector)
                .addQueryParameter("start", Long.toString(from.getEpochSecond()))
                .addQueryParameter("end", Long.toString(to.getEpochSecond()));
        JsonNode listing = context.http()
                .read(
                        request(url),
                        reply -> reply.successful() && reply.isJson()
                                ? reply.expecting(LISTING).tree()
                                : MissingNode.getInstance());
        boolean complete = !listing.path("isPartial").asBoolean()
                && listing.path("warnings").isEmpty();
        return complete && listing.path("data").isArray()
                ? Optional.of(
                        listing.path("data").valueStream().map(JsonNode::asText).collect(Collectors.toSet()))
                : Optional.empty();
    }

    void range(String query, TimeGrid grid, ReplyNotes replyNotes, Consumer<Samples> each) throws SourceException {
        HttpUrl.Builder url = context.http()
                .url("api/v1/query_range")
                .addQueryParameter("start", Long.toString(grid.time(0).getEpochSecond()))
                .addQueryParameter(
                        "end", Long.toString(grid.time(grid.points() - 1).getEpochSecond()))
                .addQueryParameter("step", Long.toString(grid.step().toSeconds()));
        ask(url, query, replyNotes, each);
    }

    /** Null for a server that does not tell, as many that only imitate Prometheus do not. */
    @Nullable
    String version() throws SourceException {
        String version = context.http()
                .read(
                        request(context.http().url("api/v1/status/buildinfo")),
                        reply -> reply.successful() && reply.isJson()
                                ? reply.expecting(BUILD)
                                        .tree()
                                        .at("/data/version")
                                        .asText()
                                : "");
        return Names.blankToNull(version);
    }

    void close() {
        context.http().close();
    }

    private void ask(HttpUrl.Builder url, String query, ReplyNotes replyNotes, Consumer<Samples> each)
            throws SourceException {
        // The server need not go on with a query that nobody waits for.
        url.addQueryParameter("query", query)
                .addQueryParameter("timeout", connection.timeout().toMillis() + "ms");
        Request request = request(url);
        context.http().read(context.http().trace().isOn() ? named(request, query) : request, reply -> {
            if (!reply.successful() && !isQueryFailure(reply)) {
                throw reply.unexpected();
            }
            try (JsonParser json = reply.expecting(RESULT).json()) {
                new ResultParser(json, replyNotes, reply.count().before(each)).read(reply.status());
            }
            return reply.status();
        });
    }

    /** A report tells queries apart by their first function and their first metric. */
    private static Request named(Request request, String query) {
        List<String> path = request.url().pathSegments();
        String function = query.replaceFirst("(?s)^(?:([a-z_]+)(?: by)? ?\\()?.*", "$1");
        String metric = METRIC.matcher(query)
                .results()
                .flatMap(found -> Stream.ofNullable(found.group(1) == null ? found.group(2) : found.group(1)))
                .findFirst()
                .orElse("");
        String name = "api/v1/" + path.get(path.size() - 1) + " " + (function + " " + Trace.shown(metric)).strip();
        return request.newBuilder().tag(Trace.Name.class, new Trace.Name(name)).build();
    }

    private static boolean isQueryFailure(Reply reply) throws IOException {
        return reply.status() != 401 && reply.status() != 403 && reply.excerpt().contains("\"errorType\"");
    }

    private Request request(HttpUrl.Builder url) throws SourceException {
        Request.Builder request = new Request.Builder().url(url.build()).header("Accept", "application/json");
        context.credentials()
                .authorization(connection.text(PrometheusType.USER))
                .ifPresent(value -> request.header("Authorization", value));
        return request.build();
    }
}
