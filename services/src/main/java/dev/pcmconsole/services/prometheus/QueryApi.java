package dev.pcmconsole.services.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** The HTTP API of Prometheus. */
final class QueryApi {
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
                        reply -> reply.successful() && reply.isJson() ? reply.tree() : MissingNode.getInstance());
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
                                ? reply.tree().at("/data/version").asText()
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
        context.http().read(request(url), reply -> {
            if (!reply.successful() && !isQueryFailure(reply)) {
                throw reply.unexpected();
            }
            try (JsonParser json = reply.json()) {
                new ResultParser(json, replyNotes, each).read(reply.status());
            }
            return reply.status();
        });
    }

    private static boolean isQueryFailure(Reply reply) throws IOException {
        return reply.status() != 401 && reply.status() != 403 && reply.excerpt().contains("\"errorType\"");
    }

    private Request request(HttpUrl.Builder url) throws SourceException {
        Request.Builder request = new Request.Builder().url(url.build()).header("Accept", "application/json");
        Optional<String> token = context.credentials().token();
        Optional<String> user = connection.text(PrometheusType.USER);
        if (user.isPresent()) {
            request.header("Authorization", okhttp3.Credentials.basic(user.get(), token.orElse(""), UTF_8));
        } else {
            token.ifPresent(bearer -> request.header("Authorization", "Bearer " + bearer));
        }
        return request.build();
    }
}
