package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.World;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** The REST coordinator: routing and the envelope. */
public final class RestCoordinator implements WebServer.Handler {
    private final Variant variant;
    private final Gateway gateway;
    private final List<Route> routes;

    public RestCoordinator(World world, Function<SitePlan, String> metricsUrl, Variant variant, String secret) {
        this.variant = variant;
        gateway = new Gateway(world.clock(), variant.has(Quirk.REST_SIGN_IN), secret);
        Clusters clusters = new Clusters(world, metricsUrl);
        RestTasks records = new RestTasks(world.sitesOn(Protocol.REST), variant);
        routes = Stream.of(
                        new ClusterRoutes(clusters).routes(),
                        new TaskRoutes(records, clusters).routes(),
                        new HpcRoutes(records, clusters).routes(),
                        new AiRoutes(records, clusters).routes(),
                        new AlgorithmRoutes(clusters).routes(),
                        new ResourceRoutes(clusters).routes(),
                        new InferenceRoutes(world, clusters).routes())
                .flatMap(List::stream)
                .filter(route -> variant.absentRoutes().stream().noneMatch(route.path()::startsWith))
                .toList();
    }

    /** Two POSTs change nothing: the resource query and the sign-in. */
    public static boolean writes(Exchange exchange) {
        return !exchange.method().equals("GET")
                && !exchange.path().endsWith(ResourceRoutes.QUERY)
                && !exchange.path().equals(Gateway.SIGN_IN);
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        List<String> segments = exchange.segments();
        Route route = routes.stream()
                .filter(known -> known.match(segments).isPresent())
                .findFirst()
                .orElse(null);
        if (!gateway.passes(exchange)) {
            return;
        }
        if (route == null) {
            exchange.text(404, "404 page not found\n");
        } else if (!route.method().equals(exchange.method())) {
            exchange.methodNotAllowed(route.method());
        } else if (exchange.bodyTooLarge()) {
            exchange.empty(413);
        } else {
            try {
                Payload payload =
                        run(route, new Call(exchange, route.match(segments).orElseThrow(), variant));
                exchange.json(200, json -> {
                    payload.write(new RestOut(json, variant).status(200, "OK"));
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
        if (variant.has(Quirk.REST_ERRORS_AS_TEXT)) {
            exchange.text(400, refusal.text() + "\n");
        } else {
            int status = variant.has(Quirk.REST_ERRORS_AS_200) ? 200 : 400;
            exchange.json(status, json -> new RestOut(json, variant).status(refusal.code(), refusal.text()));
        }
    }
}
