package dev.pcmconsole.services.demo.tensorfusion;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.net.WebServer;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Trouble;
import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.Site;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** TensorFusion on some nodes of a cluster: its pods, its objects, and its hypervisors behind the pod proxy. */
public final class TensorFusionServer implements WebServer.Handler {
    private static final int NODES = 6;
    private static final String PODS = "/api/v1/namespaces/tensor-fusion-sys/pods";
    private static final String OBJECTS = "/apis/tensor-fusion.ai/v1/";
    private static final Pattern PROXY = Pattern.compile(PODS + "/hypervisor-([\\w-]+):8000/proxy/(.*)");

    private final Site site;
    private final String token;
    private final WebServer.Handler cluster;
    private final List<Node> nodes;

    /** Whatever is not TensorFusion's goes on to the cluster. */
    public TensorFusionServer(Site site, String token, WebServer.Handler cluster) {
        this.site = site;
        this.token = token;
        this.cluster = cluster;
        nodes = site.plan().nodes().stream()
                .filter(node -> node.pool().gpus() > 0)
                .limit(NODES)
                .toList();
    }

    public static boolean runsOn(SitePlan plan) {
        return plan.has(Trouble.MIG_CARD);
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        String path = runsOn(site.plan())
                        && exchange.method().equals("GET")
                        && exchange.header("Authorization").equals("Bearer " + token)
                ? exchange.path()
                : "";
        Matcher proxy = PROXY.matcher(path);
        Optional<Node> node = nodes.stream()
                .filter(candidate -> proxy.matches() && candidate.name().equals(proxy.group(1)))
                .findFirst();
        if (node.isPresent()) {
            hypervisor(exchange, node.get(), proxy.group(2));
        } else if (path.equals(PODS) && exchange.parameter("labelSelector").isPresent()) {
            exchange.json(200, out -> out.put("kind", "PodList").objects("items", nodes, each -> pod(out, each)));
        } else if (path.equals(OBJECTS + "gpunodes")) {
            GpuLoad load = site.gpuLoad();
            exchange.json(
                    200,
                    out -> out.put("kind", "GPUNodeList").objects("items", nodes, each -> totals(out, load, each)));
        } else if (path.equals(OBJECTS + "gpus")) {
            GpuLoad load = site.gpuLoad();
            exchange.json(
                    200,
                    out -> out.put("kind", "GPUList")
                            .array("items", () -> nodes.forEach(each -> cards(out, load, each))));
        } else {
            cluster.handle(exchange);
        }
    }

    private void hypervisor(Exchange exchange, Node node, String route) throws IOException {
        GpuLoad load = site.gpuLoad();
        Optional<DemoWorker> worker = DemoWorker.on(load, node).stream()
                .filter(each -> route.equals("api/v1/workers/" + each.uid()))
                .findFirst();
        switch (route) {
            case "healthz" -> exchange.json(200, out -> out.put("status", "ok"));
            case "api/v1/devices" -> exchange.json(200, out -> new HypervisorReplies(load, node, out).devices());
            case "api/v1/workers" -> exchange.json(200, out -> new HypervisorReplies(load, node, out).workers());
            default ->
                exchange.json(
                        worker.isPresent() ? 200 : 404,
                        out -> worker.ifPresentOrElse(
                                new HypervisorReplies(load, node, out)::worker, () -> out.put("error", "not found")));
        }
    }

    private static void pod(JsonOut out, Node node) {
        out.object("metadata", () -> out.put("name", "hypervisor-" + node.name()))
                .object(
                        "spec",
                        () -> out.put("nodeName", node.name())
                                .array(
                                        "containers",
                                        () -> out.object(() -> out.put("name", "hypervisor")
                                                .objects(
                                                        "env",
                                                        List.of("8000"),
                                                        port -> out.put("name", "HYPERVISOR_PORT")
                                                                .put("value", port)))));
    }

    private static void totals(JsonOut out, GpuLoad load, Node node) {
        int cards = node.pool().gpus();
        double free = IntStream.range(0, cards)
                .mapToDouble(card -> unreserved(load, node, card))
                .sum();
        int memory = load.plan().gpu().memoryMiB();
        out.object("metadata", () -> out.put("name", node.name()))
                .object(
                        "status",
                        () -> out.put("totalGPUs", cards)
                                .put("totalTFlops", Integer.toString(cards * HypervisorReplies.TFLOPS))
                                .put("totalVRAM", cards * memory + "Mi")
                                .put("availableTFlops", Long.toString(Math.round(free * HypervisorReplies.TFLOPS)))
                                .put("availableVRAM", Math.round(free * memory) + "Mi"));
    }

    private static void cards(JsonOut out, GpuLoad load, Node node) {
        HypervisorReplies replies = new HypervisorReplies(load, node, out);
        IntStream.range(0, node.pool().gpus())
                .forEach(card -> out.object(() -> out.object("metadata", () -> out.put("name", replies.uuid(card)))
                        .object("status", () -> {
                            out.put("phase", "Running")
                                    .put("uuid", replies.uuid(card))
                                    .put("index", card)
                                    .put("vendor", "NVIDIA")
                                    .put("gpuModel", load.plan().gpu().label())
                                    .object("nodeSelector", () -> out.put("kubernetes.io/hostname", node.name()));
                            replies.amount("capacity", 1);
                            replies.amount("available", unreserved(load, node, card));
                        })));
    }

    private static double unreserved(GpuLoad load, Node node, int card) {
        return 1
                - DemoWorker.on(load, node).stream()
                        .filter(worker -> worker.cards().contains(card))
                        .mapToDouble(worker -> worker.share() < 1 ? worker.share() / 2 : 1)
                        .sum();
    }
}
