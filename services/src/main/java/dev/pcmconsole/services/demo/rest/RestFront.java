package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.world.Front;
import dev.pcmconsole.services.demo.world.SitePlan;
import dev.pcmconsole.services.demo.world.World;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** The REST coordinator: routing, the bearer token and the envelope. */
public final class RestFront implements WebServer.Handler {
    private final DemoOptions options;
    private final String token;
    private final List<Route> routes;

    public RestFront(World world, Function<SitePlan, String> metricsUrl, DemoOptions options, String token) {
        this.options = options;
        this.token = token;
        Clusters clusters = new Clusters(world, metricsUrl);
        Ledger ledger = new Ledger(world.sitesOn(Front.REST));
        routes = Stream.of(
                        new ClusterRoutes(clusters).routes(),
                        new TaskRoutes(ledger, clusters).routes(),
                        new HpcRoutes(ledger, clusters).routes(),
                        new AiRoutes(ledger, clusters).routes(),
                        new AlgorithmRoutes(clusters).routes(),
                        new ResourceRoutes(clusters).routes(),
                        new InferenceRoutes(world, clusters).routes())
                .flatMap(List::stream)
                .filter(route -> options.absentRoutes().stream().noneMatch(route.path()::startsWith))
                .toList();
    }

    /** The resource query is the one POST that only reads. */
    public static boolean writes(Exchange exchange) {
        return !exchange.method().equals("GET") && !exchange.path().endsWith(ResourceRoutes.QUERY);
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        List<String> segments = exchange.segments();
        Route route = routes.stream()
                .filter(known -> known.match(segments).isPresent())
                .findFirst()
                .orElse(null);
        if (route == null) {
            exchange.text(404, "404 page not found\n");
        } else if (!route.method().equals(exchange.method())) {
            exchange.methodNotAllowed(route.method());
        } else if (exchange.bodyTooLarge()) {
            exchange.empty(413);
        } else if (!exchange.header("Authorization").equals("Bearer " + token)) {
            exchange.empty(401);
        } else {
            try {
                Payload payload =
                        run(route, new Call(exchange, route.match(segments).orElseThrow(), options));
                exchange.json(200, json -> {
                    payload.write(new RestOut(json, options).status(200, "OK"));
                    json.put("traceId", UUID.randomUUID().toString().replace("-", ""));
                });
            } catch (Refusal refusal) {
                refuse(exchange, refusal);
            }
        }
    }

    /** One handler runs at a time, so the state behind the routes needs no locks. A payload must not read it later. */
    private synchronized Payload run(Route route, Call call) {
        return route.handler().apply(call);
    }

    private void refuse(Exchange exchange, Refusal refusal) throws IOException {
        if (options.has(DemoSwitch.REST_ERRORS_AS_TEXT)) {
            exchange.text(400, refusal.text() + "\n");
        } else {
            int status = options.has(DemoSwitch.REST_ERRORS_AS_200) ? 200 : 400;
            exchange.json(status, json -> new RestOut(json, options).status(refusal.code(), refusal.text()));
        }
    }
}
