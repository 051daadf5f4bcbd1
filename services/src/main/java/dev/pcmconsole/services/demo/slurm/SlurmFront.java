package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.world.Front;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The slurmrestd of one site. */
public record SlurmFront(Site site, String token) implements WebServer.Handler {
    /** The operator whom the token is for. */
    public static final String USER = "ops";

    @Override
    public void handle(Exchange exchange) throws IOException {
        String offered = offeredToken(exchange);
        if (offered.isEmpty()) {
            exchange.text(401, "Authentication failure");
            return;
        }
        List<String> path = exchange.segments();
        Optional<Dialect> dialect = path.size() > 2 && path.get(0).equals("slurm")
                ? Dialect.of(site.plan(), path.get(1))
                : Optional.empty();
        if (dialect.isEmpty()) {
            notFound(exchange);
        } else if (!offered.equals(token)) {
            refusal(dialect.get(), path.get(2)).send(exchange, dialect.get(), site.plan());
        } else {
            route(exchange, dialect.get(), path.get(2), String.join("/", path.subList(3, path.size())));
        }
    }

    private void route(Exchange exchange, Dialect dialect, String noun, String name) throws IOException {
        SiteView view = site.view();
        SlurmReads reads = new SlurmReads(dialect, view);
        Reply reply = switch (name.isEmpty() ? noun : noun + "/*") {
            case "ping" -> reads.ping();
            case "jobs" -> reads.jobs(view.jobs());
            case "job/*" -> reads.job(name);
            case "nodes" -> reads.nodes(view.nodes());
            case "node/*" -> reads.node(name);
            case "partitions" -> reads.partitions(view.plan().queues());
            case "partition/*" -> reads.partition(name);
            default -> null;
        };
        if (reply == null) {
            notFound(exchange);
        } else if (exchange.method().equals("GET")) {
            reply.send(exchange, dialect, site.plan());
        } else {
            exchange.text(405, "Requested REST method is not defined at URL.");
        }
    }

    /** Release 22.05 needs both of Slurm's headers. Later ones also take a bearer token, but not both ways at once. */
    private String offeredToken(Exchange exchange) {
        String header = exchange.header("X-SLURM-USER-TOKEN");
        if (site.plan().on(Front.SLURM_22)) {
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
