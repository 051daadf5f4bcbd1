package dev.pcmconsole.services.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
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

    void now(String query, Remarks remarks, Consumer<Samples> each) throws SourceException {
        ask(context.http().url("api/v1/query"), query, remarks, each);
    }

    void at(Instant time, String query, Remarks remarks, Consumer<Samples> each) throws SourceException {
        ask(
                context.http().url("api/v1/query").addQueryParameter("time", Long.toString(time.getEpochSecond())),
                query,
                remarks,
                each);
    }

    /** Nothing where the route is closed or unknown. The queries then tell what is wrong, if anything is. */
    Optional<Set<String>> metricNames(String selector) throws SourceException {
        HttpUrl.Builder url = context.http().url("api/v1/label/__name__/values").addQueryParameter("match[]", selector);
        return context.http()
                .read(
                        request(url),
                        reply -> Optional.ofNullable(
                                        reply.successful() && reply.isJson()
                                                ? reply.tree().get("data")
                                                : null)
                                .filter(JsonNode::isArray)
                                .map(names -> names.valueStream()
                                        .map(JsonNode::asText)
                                        .collect(Collectors.toSet())));
    }

    void range(String query, Grid grid, Consumer<Samples> each) throws SourceException {
        HttpUrl.Builder url = context.http()
                .url("api/v1/query_range")
                .addQueryParameter("start", Long.toString(grid.time(0).getEpochSecond()))
                .addQueryParameter(
                        "end", Long.toString(grid.time(grid.points() - 1).getEpochSecond()))
                .addQueryParameter("step", Long.toString(grid.step().toSeconds()));
        ask(url, query, new Remarks(), each);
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

    private void ask(HttpUrl.Builder url, String query, Remarks remarks, Consumer<Samples> each)
            throws SourceException {
        // The server need not go on with a query that nobody waits for.
        url.addQueryParameter("query", query)
                .addQueryParameter("timeout", connection.timeout().toMillis() + "ms");
        context.http().read(request(url), reply -> {
            if (!reply.successful() && !isQueryFailure(reply)) {
                throw reply.unexpected();
            }
            try (JsonParser json = reply.json()) {
                new ResultParser(json, remarks, each).read(reply.status());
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
