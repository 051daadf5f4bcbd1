package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One Prometheus for each site, all on one port under the sites' own path prefixes. */
public final class PrometheusServer implements WebServer.Handler {
    private final World world;
    private final Map<String, Site> sites;

    public PrometheusServer(World world) {
        this.world = world;
        sites = world.sites().stream()
                .collect(Collectors.toMap(site -> site.plan().slug(), site -> site));
    }

    public static String url(String serverUrl, SitePlan plan) {
        return serverUrl + "/" + plan.slug();
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        List<String> path = exchange.segments();
        Site site = sites.get(path.get(0));
        if (site == null) {
            notFound(exchange);
            return;
        }
        try {
            switch (String.join("/", path.subList(1, path.size()))) {
                case "api/v1/query" -> instant(exchange, site);
                case "api/v1/query_range" -> range(exchange, site);
                case "api/v1/label/__name__/values" -> names(exchange, site);
                case "api/v1/status/buildinfo" ->
                    succeed(
                            exchange,
                            out -> out.put("version", "2.53.0")
                                    .put("revision", "demo")
                                    .put("branch", "HEAD")
                                    .put("goVersion", "go1.22.4"));
                default -> notFound(exchange);
            }
        } catch (BadQuery e) {
            exchange.json(
                    e.status(),
                    out -> out.put("status", "error")
                            .put("errorType", e.type())
                            .put("error", String.valueOf(e.getMessage())));
        }
    }

    private void instant(Exchange exchange, Site site) throws IOException {
        Steps grid = QueryTimes.instant(exchange, world.clock().millis());
        Expression query = query(exchange);
        if (query instanceof Expression.Literal number) {
            succeed(exchange, out -> new ResultWriter(out, grid).scalar(number.value()));
        } else {
            List<Series> result = evaluate(site, query, grid);
            succeed(exchange, out -> new ResultWriter(out, grid).vector(result));
        }
    }

    private void range(Exchange exchange, Site site) throws IOException {
        Steps grid = QueryTimes.range(exchange);
        List<Series> result = evaluate(site, query(exchange), grid);
        succeed(exchange, out -> new ResultWriter(out, grid).matrix(result));
    }

    /** Answers from the last scrape that worked, so that a silent site still lists the metrics of its past. */
    private void names(Exchange exchange, Site site) throws IOException {
        List<String> matches = exchange.parameters("match[]");
        Steps grid = new Steps(site.gpuLoad().until() * 1000, 1, 1);
        List<String> names = (matches.isEmpty() ? Stream.of("{__name__!=\"\"}") : matches.stream())
                .flatMap(match -> evaluate(site, QueryParser.parse(match), grid).stream())
                .map(Series::name)
                .distinct()
                .sorted()
                .toList();
        exchange.json(200, out -> out.put("status", "success").strings("data", names));
    }

    private List<Series> evaluate(Site site, Expression query, Steps grid) {
        // Read first, so that a second ticking over cannot make a live site look behind the clock.
        long now = world.now();
        SeriesStore store = new SeriesStore(site.gpuLoad(), grid, now);
        return new Evaluator(store::select, grid)
                .evaluate(query).stream().filter(Series::hasAny).toList();
    }

    private static Expression query(Exchange exchange) {
        return QueryParser.parse(exchange.parameter("query").orElse(""));
    }

    private static void succeed(Exchange exchange, Consumer<JsonOut> data) throws IOException {
        exchange.json(200, out -> out.put("status", "success").object("data", () -> data.accept(out)));
    }

    private static void notFound(Exchange exchange) throws IOException {
        exchange.text(404, "404 page not found\n");
    }
}
