package dev.pcmconsole.services.demo;

import static dev.pcmconsole.services.demo.ConfigFile.setting;

import dev.pcmconsole.services.demo.grpc.GrpcFront;
import dev.pcmconsole.services.demo.net.Tokens;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.prometheus.PrometheusFront;
import dev.pcmconsole.services.demo.slurm.SlurmFront;
import dev.pcmconsole.services.demo.world.Front;
import dev.pcmconsole.services.demo.world.LargeFederation;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SitePlan;
import dev.pcmconsole.services.demo.world.SmallFederation;
import dev.pcmconsole.services.demo.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** A simulated federation behind real gRPC and HTTP servers on loopback, to be reached by the ordinary clients. */
public final class DemoFederation implements AutoCloseable {
    private final DemoSize size;
    private final List<ConfigFile.Entry> connections = new ArrayList<>();
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private DemoFederation(DemoSize size) {
        this.size = size;
    }

    /** Starts the servers. The federation is the same at every start, and moves only as the clock does. */
    public static DemoFederation start(DemoSize size, Clock clock) throws IOException {
        return start(size, clock, DemoOptions.DEFAULT);
    }

    public static DemoFederation start(DemoSize size, Clock clock, DemoOptions options) throws IOException {
        World world = World.open(size == DemoSize.SMALL ? SmallFederation.plans() : LargeFederation.plans(), clock);
        DemoFederation demo = new DemoFederation(size);
        try {
            demo.serve(world, options);
            return demo;
        } catch (IOException | RuntimeException e) {
            demo.close();
            throw e;
        }
    }

    /** Writes a configuration for these servers, and their tokens as owner-only files beside it. */
    public void writeConfig(Path file) throws IOException {
        ConfigFile.write(file, connections, size);
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    private void serve(World world, DemoOptions options) throws IOException {
        String prometheus = serveHttp("demo-prometheus", new PrometheusFront(world));
        Function<SitePlan, String> metricsUrl = plan -> PrometheusFront.url(prometheus, plan);
        GrpcFront grpc = new GrpcFront(world, metricsUrl, options.grpc());
        closers.push(grpc::close);
        connections.add(
                new ConfigFile.Entry("federation", "pcm-grpc", List.of(setting("address", grpc.address())), ""));
        for (Site site : world.sites()) {
            if (site.plan().runsSlurm()) {
                serveSlurm(site, Tokens.jwt(SlurmFront.USER, world.clock().instant()), metricsUrl.apply(site.plan()));
            }
        }
    }

    /** A site of the coordinator is enriched by name. One that stands alone needs its Prometheus configured too. */
    private void serveSlurm(Site site, String token, String metricsUrl) throws IOException {
        SitePlan plan = site.plan();
        String participant = setting("participant", plan.name());
        List<String> settings = new ArrayList<>(List.of(
                setting("url", serveHttp("demo-slurm", new SlurmFront(site, token))),
                setting("user", SlurmFront.USER)));
        if (plan.on(Front.GRPC)) {
            settings.add(participant);
            connections.add(new ConfigFile.Entry(plan.slug() + "-slurm", "slurm", settings, token));
        } else {
            connections.add(new ConfigFile.Entry(plan.name(), "slurm", settings, token));
            connections.add(new ConfigFile.Entry(
                    plan.slug() + "-gpus", "prometheus", List.of(setting("url", metricsUrl), participant), ""));
        }
    }

    private String serveHttp(String name, WebServer.Handler handler) throws IOException {
        WebServer server = new WebServer(name, handler);
        closers.push(server::close);
        return server.url();
    }
}
