package dev.pcmconsole.services.demo.kubernetes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonIn;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.io.IOException;
import java.io.Writer;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of a Kubernetes API server as the console uses: lists, watches, logs, and patch, create, delete and evict. */
public final class KubernetesServer implements WebServer.Handler {
    private static final String HOME = "northwind";
    private static final int GENERATED_CLUSTERS = 5;
    private static final int GENERATED_JOBS = 385;
    private static final Pattern PATH = Pattern.compile(
            "/(api/v1|apis/[^/]+/[^/]+)(?:/namespaces/([^/]+))?/([a-z]+)(?:/([^/]+))?(?:/(log|eviction))?");

    private final DemoCluster cluster;
    private final String token;

    public KubernetesServer(Site site, Clock clock, String token) {
        boolean home = site.plan().slug().equals(HOME);
        cluster = new DemoCluster(
                site,
                clock,
                home
                        ? ServicePlan.handMade()
                        : ServicePlan.generated(site.plan().index(), GENERATED_JOBS),
                home);
        this.token = token;
    }

    /** The sites that are Kubernetes clusters: the first few clouds. */
    public static List<Site> sites(World world) {
        return world.sites().stream()
                .filter(site -> site.plan().kind() == SiteKind.CLOUD)
                .limit(1 + GENERATED_CLUSTERS)
                .toList();
    }

    public static String kubeconfig(String url, String token) {
        return """
apiVersion: v1
kind: Config
current-context: demo
contexts: [{name: demo, context: {cluster: demo, user: demo}}]
clusters: [{name: demo, cluster: {server: '%s'}}]
users: [{name: demo, user: {token: '%s'}}]
""".formatted(url, token);
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        Matcher path = PATH.matcher(exchange.path());
        try {
            if (!exchange.header("Authorization").equals("Bearer " + token)) {
                throw new ApiError(401, "Unauthorized");
            } else if (exchange.path().equals("/version")) {
                exchange.json(
                        200, out -> out.put("major", "1").put("minor", "34").put("gitVersion", "v1.34.3"));
            } else if (!path.matches() || !ResourceList.serves(path.group(1), path.group(3))) {
                exchange.text(404, "404 page not found\n");
            } else {
                route(
                        exchange,
                        new Address(
                                path.group(1),
                                path.group(3),
                                requireNonNullElse(path.group(2), ""),
                                requireNonNullElse(path.group(4), "")),
                        requireNonNullElse(path.group(5), ""));
            }
        } catch (ApiError e) {
            send(exchange, e.code(), e.json());
        } catch (NumberFormatException | DateTimeException e) {
            send(exchange, 400, new ApiError(400, "a parameter is malformed").json());
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private void route(Exchange exchange, Address address, String part) throws IOException, InterruptedException {
        String call = exchange.method()
                + (!part.isEmpty() ? " " + part : address.name().isEmpty() ? " list" : "");
        switch (call) {
            case "GET log" -> log(exchange, address);
            case "GET list" -> new ResourceList(cluster, exchange, address).answer();
            case "GET" -> send(exchange, 200, cluster.get(address).json());
            case "POST list" ->
                send(
                        exchange,
                        201,
                        cluster.create((ObjectNode) body(exchange.body())).json());
            case "POST eviction" ->
                send(
                        exchange,
                        201,
                        cluster.evict(
                                        address,
                                        body(exchange.body())
                                                .at("/deleteOptions/preconditions/uid")
                                                .asText())
                                .json());
            case "PATCH" -> {
                if (!exchange.header("Content-Type").startsWith("application/json-patch+json")) {
                    throw new ApiError(415, "the demo takes JSON patches only");
                }
                send(
                        exchange,
                        200,
                        cluster.patch(
                                        address,
                                        body("{\"steps\":" + exchange.body() + "}")
                                                .path("steps"))
                                .json());
            }
            case "DELETE" ->
                send(
                        exchange,
                        200,
                        cluster.delete(
                                        address,
                                        JsonIn.object(exchange.body())
                                                .map(options -> options.at("/preconditions/uid")
                                                        .asText())
                                                .orElse(""))
                                .json());
            default -> throw new ApiError(405, "the server does not allow this method on the requested resource");
        }
    }

    private void log(Exchange exchange, Address pod) throws IOException, InterruptedException {
        long seen = cluster.now();
        ContainerLog log = ContainerLog.of(
                cluster.get(pod).tree(), exchange.parameter("previous").isPresent(), seen);
        boolean stamped = exchange.parameter("timestamps").isPresent();
        boolean follows = exchange.parameter("follow").isPresent();
        // The lines of a crash are dated from now, so a client that resumes would take them for new ones.
        List<String> lines =
                follows && log.crashed() && exchange.parameter("sinceTime").isPresent()
                        ? List.of()
                        : log.lines(
                                exchange.parameter("sinceTime")
                                        .map(time -> Instant.parse(time).getEpochSecond())
                                        .orElse(0L),
                                seen,
                                stamped);
        int tail =
                exchange.parameter("tailLines").map(Integer::parseUnsignedInt).orElse(lines.size());
        Writer out = exchange.stream(200, "text/plain");
        out.append(String.join("", lines.subList(Math.max(0, lines.size() - tail), lines.size())))
                .flush();
        while (follows && seen < log.until()) {
            cluster.changesAfter(Long.MAX_VALUE);
            long now = cluster.now();
            out.append(String.join("", log.lines(seen + 1, now, stamped))).flush();
            seen = now;
        }
    }

    private static JsonNode body(String text) {
        return JsonIn.object(text).orElseThrow(() -> new ApiError(400, "the body is not valid JSON"));
    }

    private static void send(Exchange exchange, int status, String json) throws IOException {
        exchange.stream(status, "application/json").append(json).flush();
    }
}
