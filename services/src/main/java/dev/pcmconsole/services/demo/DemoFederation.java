package dev.pcmconsole.services.demo;

import static dev.pcmconsole.services.demo.ConfigFile.setting;

import dev.pcmconsole.services.demo.grpc.GrpcCoordinator;
import dev.pcmconsole.services.demo.kubernetes.KubernetesServer;
import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.Tokens;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.net.WriteLog;
import dev.pcmconsole.services.demo.plan.LargeFederation;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.SmallFederation;
import dev.pcmconsole.services.demo.prometheus.PrometheusServer;
import dev.pcmconsole.services.demo.rest.RestCoordinator;
import dev.pcmconsole.services.demo.slurm.OutputFiles;
import dev.pcmconsole.services.demo.slurm.SlurmServer;
import dev.pcmconsole.services.demo.tensorfusion.TensorFusionServer;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** A simulated federation behind real gRPC and HTTP servers on loopback, to be reached by the ordinary clients. */
public final class DemoFederation implements AutoCloseable {
    /** Every secret that is planted in a participant or cluster record begins with this. */
    public static final String PLANTED_SECRET = SitePlan.SECRET_PREFIX;

    private final World world;
    private final AtomicLong requests = new AtomicLong();
    private final WriteLog writes = new WriteLog();
    private final List<ConfigFile.Entry> connections = new ArrayList<>();
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private DemoFederation(DemoSize size, Clock clock) {

        world = World.open(
                switch (size) {
                    case SMALL -> SmallFederation.plans();
                    case TINY -> SmallFederation.tiny();
                    case TENTH -> LargeFederation.tenth();
                    case LARGE -> LargeFederation.plans();
                },
                clock);
    }

    /** Starts the servers. The federation is the same at every start, and moves only as the clock does. */
    public static DemoFederation start(DemoSize size, Clock clock) throws IOException {
        return start(size, clock, DemoOptions.DEFAULT);
    }

    public static DemoFederation start(DemoSize size, Clock clock, DemoOptions options) throws IOException {
        DemoFederation demo = new DemoFederation(size, clock);
        try {
            demo.serve(options);
            return demo;
        } catch (IOException | RuntimeException e) {
            demo.close();
            throw e;
        }
    }

    /** Writes a configuration for these servers, and their tokens as owner-only files beside it. */
    public void writeConfig(Path file) throws IOException {
        writeConfig(file, DemoConnections.ALL);
    }

    public void writeConfig(Path file, DemoConnections which) throws IOException {
        ConfigFile.write(
                file,
                connections.stream()
                        .filter(entry -> which.includes(entry.type()))
                        .toList());
    }

    public DemoIncidents incidents() {
        return new DemoIncidents(world);
    }

    /** The latest write requests that any of the servers received, oldest first. */
    public List<DemoWrite> writes() {
        return writes.list().stream()
                .map(write -> new DemoWrite(write.connection(), write.route(), write.body()))
                .toList();
    }

    /** How many HTTP requests its servers have received. */
    public long requests() {
        return requests.get();
    }

    /** Makes the next write take effect and then lose its connection, or for gRPC end as unavailable, unanswered. */
    public void dropAfterNextWrite() {
        dropAfterWrite(1);
    }

    /** The same for a later write, counted from now. */
    public void dropAfterWrite(int nth) {
        writes.drop(nth);
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    private void serve(DemoOptions options) throws IOException {
        String prometheus = serveHttp("prometheus", new PrometheusServer(world));
        Function<SitePlan, String> metricsUrl = plan -> PrometheusServer.url(prometheus, plan);
        GrpcCoordinator grpc = new GrpcCoordinator(world, metricsUrl, options.variant(), writes);
        closers.push(grpc::close);
        connect(GrpcCoordinator.CONNECTION, "pcm-grpc", List.of(setting("address", grpc.address())), "");
        serveRest(metricsUrl, options);
        for (Site site : KubernetesServer.sites(world)) {
            serveKubernetes(site);
        }
        for (Site site : world.sites()) {
            if (site.plan().runsSlurm()) {
                serveSlurm(site, metricsUrl.apply(site.plan()));
            }
        }
    }

    private void serveRest(Function<SitePlan, String> metricsUrl, DemoOptions options) throws IOException {
        String name = "coordinator";
        boolean signsIn = options.has(DemoSwitch.REST_SIGN_IN);
        String secret = signsIn ? UUID.randomUUID().toString() : newToken();
        RestCoordinator server = new RestCoordinator(world, metricsUrl, options.variant(), secret);
        List<String> settings = new ArrayList<>(List.of(
                setting("url", serveHttp(name, writes.watch(name, server, RestCoordinator::writes))),
                setting("submitFormat", options.submitFormat().setting())));
        if (signsIn) {
            settings.add(setting("user", World.OPERATOR));
        }
        connections.add(new ConfigFile.Entry(name, "pcm-rest", settings, signsIn ? "password" : "token", secret));
    }

    /**
     * Where the coordinator knows the site, the Slurm connection joins that participant and uses its metrics address.
     * Any other site also needs a Prometheus connection.
     */
    private void serveSlurm(Site site, String metricsUrl) throws IOException {
        SitePlan plan = site.plan();
        String name = plan.on(Protocol.GRPC) ? plan.slug() + "-slurm" : plan.name();
        String token = newToken();
        OutputFiles outputs = new OutputFiles();
        closers.push(outputs::close);
        SlurmServer server = new SlurmServer(site, token, outputs);
        String mount = setting("remote", OutputFiles.REMOTE) + ", "
                + setting("local", outputs.folder().toString());
        String participant = setting("participant", plan.name());
        List<String> settings = new ArrayList<>(List.of(
                setting("url", serveHttp(name, writes.watch(name, server, DemoFederation::isWrite))),
                setting("user", World.OPERATOR),
                "logs: {mount: {" + mount + "}}"));
        if (plan.on(Protocol.GRPC)) {
            settings.add(participant);
        }
        connect(name, "slurm", settings, token);
        if (!plan.on(Protocol.GRPC)) {
            connect(plan.slug() + "-gpus", "prometheus", List.of(setting("url", metricsUrl), participant), "");
        }
    }

    private void serveKubernetes(Site site) throws IOException {
        String name = site.plan().slug() + "-k8s";
        String token = newToken();
        WebServer.Handler server =
                new TensorFusionServer(site, token, new KubernetesServer(site, world.clock(), token));
        String url = serveHttp(name, writes.watch(name, server, DemoFederation::isWrite));
        connect(
                name,
                "kubernetes",
                List.of(setting("participant", site.plan().name())),
                KubernetesServer.kubeconfig(url, token));
        if (TensorFusionServer.runsOn(site.plan())) {
            connect(
                    site.plan().slug() + "-shares",
                    "tensorfusion",
                    List.of(
                            setting("kubernetes", name),
                            setting("participant", site.plan().name())),
                    "");
        }
    }

    private static boolean isWrite(Exchange request) {
        // A question about rights is posted, and changes nothing.
        return !request.method().equals("GET") && !request.path().endsWith("/selfsubjectaccessreviews");
    }

    private String serveHttp(String name, WebServer.Handler handler) throws IOException {
        WebServer server = new WebServer("demo-" + name, exchange -> {
            requests.incrementAndGet();
            handler.handle(exchange);
        });
        closers.push(server::close);
        return server.url();
    }

    private void connect(String name, String type, List<String> settings, String token) {
        connections.add(
                new ConfigFile.Entry(name, type, settings, type.equals("kubernetes") ? "kubeconfig" : "token", token));
    }

    private String newToken() {
        return Tokens.jwt(World.OPERATOR, world.clock().instant());
    }
}
