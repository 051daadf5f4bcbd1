package dev.pcmconsole.services.demo.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonIn;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The slurmrestd of one site. */
public final class SlurmServer implements WebServer.Handler {
    private static final Set<String> ROUTES =
            Set.of("ping", "jobs", "job/*", "nodes", "node/*", "partitions", "partition/*", "reservations", "shares");

    private final Site site;
    private final String token;
    private final OutputFiles outputs;
    private final Comments comments = new Comments();

    public SlurmServer(Site site, String token, OutputFiles outputs) {
        this.site = site;
        this.token = token;
        this.outputs = outputs;
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        String offered = offeredToken(exchange);
        if (offered.isEmpty()) {
            exchange.text(401, "Authentication failure");
            return;
        }
        List<String> path = exchange.segments();
        boolean accounting = path.get(0).equals("slurmdb") && site.plan().on(Protocol.SLURM_25);
        Optional<Dialect> dialect =
                path.size() > 2 && (accounting || path.get(0).equals("slurm"))
                        ? Dialect.of(site.plan(), path.get(1))
                        : Optional.empty();
        if (dialect.isEmpty()) {
            notFound(exchange);
        } else if (!offered.equals(token)) {
            refusal(dialect.get(), path.get(2)).send(exchange, dialect.get(), site.plan());
        } else if (accounting) {
            routeToDatabase(exchange, dialect.get(), path.get(2), String.join("/", path.subList(3, path.size())));
        } else {
            route(exchange, dialect.get(), path.get(2), String.join("/", path.subList(3, path.size())));
        }
    }

    private void route(Exchange exchange, Dialect dialect, String noun, String name) throws IOException {
        String route = name.isEmpty() ? noun : noun + "/*";
        if (!ROUTES.contains(route)) {
            notFound(exchange);
            return;
        }
        Optional<JsonNode> body = JsonIn.object(exchange.body());
        if (exchange.method().equals("POST") && body.isEmpty()) {
            exchange.text(400, "Unable to parse query.");
            return;
        }
        SiteView view = site.view();
        SlurmReads reads = new SlurmReads(dialect, view, comments);
        SlurmWrites writes = new SlurmWrites(dialect, site);
        Reply reply = switch (exchange.method() + " " + route) {
            case "GET ping" -> reads.ping();
            case "GET jobs" -> reads.jobs(view.jobs());
            case "GET job/*" -> reads.job(name);
            case "GET nodes" -> reads.nodes(view.nodes());
            case "GET node/*" -> reads.node(name);
            case "GET partitions" -> reads.partitions(view.plan().queues());
            case "GET partition/*" -> reads.partition(name);
            case "GET reservations" -> Reply.ok(out -> new ReservationWriter(out, dialect, view).write());
            case "GET shares" -> dialect.old() ? null : Reply.ok(out -> new LimitWriter(out, dialect, view).shares());
            case "POST job/*" ->
                name.equals("submit")
                        ? new Submission(dialect, site, body.orElseThrow()).submit(id -> {
                            outputs.follow(id);
                            comments.put(
                                    id, body.orElseThrow().at("/job/comment").asText(""));
                        })
                        : writes.update(name, body.orElseThrow());
            case "DELETE job/*" -> writes.cancel(name);
            case "DELETE jobs" -> dialect.old() ? null : writes.cancelWaiting(body.orElseGet(MissingNode::getInstance));
            case "POST node/*" -> dialect.old() ? null : writes.updateNode(name, body.orElseThrow());
            default -> null;
        };
        if (reply == null) {
            exchange.text(405, "Requested REST method is not defined at URL.");
            return;
        }
        if (route.equals("job/*")) {
            view.jobs().stream()
                    .filter(job -> SlurmReads.answersTo(job, name))
                    .forEach(job -> outputs.follow(job.id()));
        }
        if (noun.startsWith("job")) {
            outputs.update(site.view());
        }
        reply.send(exchange, dialect, site.plan());
    }

    private void routeToDatabase(Exchange exchange, Dialect dialect, String noun, String name) throws IOException {
        JobRecords records = new JobRecords(dialect, site);
        Reply reply = switch (exchange.method() + " " + (name.isEmpty() ? noun : noun + "/*")) {
            case "GET tres" -> records.tres();
            case "GET associations" -> Reply.ok(out -> new LimitWriter(out, dialect, site.view()).associations());
            case "GET qos" -> Reply.ok(out -> new LimitWriter(out, dialect, site.view()).qos());
            case "GET jobs" -> records.jobs(exchange);
            case "GET job/*" -> records.job(name);
            default -> null;
        };
        if (reply == null) {
            notFound(exchange);
        } else {
            reply.send(exchange, dialect, site.plan());
        }
    }

    /** Release 22.05 needs both of Slurm's headers. Later ones also take a bearer token, but not both ways at once. */
    private String offeredToken(Exchange exchange) {
        String header = exchange.header("X-SLURM-USER-TOKEN");
        if (site.plan().on(Protocol.SLURM_22)) {
            return exchange.header("X-SLURM-USER-NAME").isEmpty() ? "" : header;
        }
        String bearer = exchange.header("Authorization").replaceFirst("^Bearer ", "");
        return header.isEmpty() || bearer.isEmpty() ? header + bearer : "";
    }

    private static Reply refusal(Dialect dialect, String noun) {
        String list = noun.endsWith("s") ? noun : noun + "s";
        return dialect.old()
                ? Reply.failed(500, Reply.Problem.of(-1, "Unspecified error"), list)
                : Reply.failed(511, Reply.Problem.of(1007, "Protocol authentication error"), list);
    }

    private static void notFound(Exchange exchange) throws IOException {
        exchange.text(404, "Unable to find requested URL.");
    }
}
