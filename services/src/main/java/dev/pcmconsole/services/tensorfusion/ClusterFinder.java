package dev.pcmconsole.services.tensorfusion;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.Allowance;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuDevice;
import dev.pcmconsole.model.gpu.GpuDeviceBuilder;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.source.Clusters;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.source.SourceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.Route;

/** Finds the hypervisors' pods, reaches them through the API server's proxy, and reads the operator's objects. */
final class ClusterFinder implements HypervisorFinder {
    private static final String OBJECTS = "apis/tensor-fusion.ai/v1/";
    private static final String OPERATORS_PORT = "8000";

    private final Clusters clusters;
    private final String cluster;
    private final String namespace;

    ClusterFinder(Connection connection, Clusters clusters) {
        this.clusters = clusters;
        cluster = connection.text(TensorFusionType.KUBERNETES).orElse("");
        namespace = connection.text(TensorFusionType.NAMESPACE).orElse(TensorFusionType.NAMESPACE.example());
    }

    @Override
    public Map<String, Route> hypervisors() throws SourceException {
        KubernetesReads api = clusters.named(cluster);
        String pods = "api/v1/namespaces/" + namespace + "/pods";
        Map<String, Route> routes = new TreeMap<>(Names::compare);
        for (JsonNode pod : KubernetesReads.items(
                api.get(pods, Map.of("labelSelector", "tensor-fusion.ai/component=hypervisor"), Hypervisor::body))) {
            String name = pod.at("/metadata/name").asText();
            String node = JsonValues.text(pod.at("/spec/nodeName"));
            String proxy = pods + "/" + name + ":" + port(pod) + "/proxy/";
            if (node != null && name.matches("\\w[\\w.-]*")) {
                routes.put(node, new Route() {
                    @Override
                    public <T> T get(String path, Http.Reader<T> reader) throws SourceException {
                        return api.get(proxy + path, Map.of(), reader);
                    }
                });
            }
        }
        return routes;
    }

    @Override
    public void enrich(ReportDraft draft) throws SourceException {
        Map<String, GpuDevice.NodeTotals> totals = new HashMap<>();
        for (JsonNode node : objects("gpunodes", draft)) {
            JsonNode status = node.path("status");
            totals.put(
                    node.at("/metadata/name").asText(),
                    new GpuDevice.NodeTotals(
                            JsonValues.index(status.path("totalGPUs")),
                            JsonValues.offered(status.path("totalTFlops"), status.path("totalVRAM")),
                            JsonValues.offered(status.path("availableTFlops"), status.path("availableVRAM"))));
        }
        objects("gpus", draft).forEach(gpu -> add(gpu, draft));
        draft.cards()
                .values()
                .forEach(card ->
                        card.device(device(card).node(totals.get(card.node())).build()));
    }

    @Override
    public boolean secretChanged() {
        try {
            return clusters.named(cluster).secretChanged();
        } catch (SourceException noLongerConfigured) {
            return true;
        }
    }

    /** A card that no hypervisor listed gets what its object says. */
    private static void add(JsonNode gpu, ReportDraft draft) {
        JsonNode status = gpu.path("status");
        String uuid = JsonValues.text(status.path("uuid"));
        String node = JsonValues.text(status.path("nodeSelector").path("kubernetes.io/hostname"));
        Integer index = JsonValues.index(status.path("index"));
        GpuBuilder card;
        if (uuid != null && Gpu.identifies(uuid)) {
            card = draft.card(Gpu.keyOf(uuid));
        } else if (uuid != null && node != null && index != null) {
            card = draft.card(Gpu.keyAt(draft.source(), node, index));
        } else {
            return;
        }
        GpuDeviceBuilder device = device(card)
                .unreserved(JsonValues.offered(status.at("/available/tflops"), status.at("/available/vram")));
        if (card.device() == null) {
            Allowance capacity = JsonValues.asked(status.path("capacity"));
            device.vendor(JsonValues.text(status.path("vendor"))).tflops(capacity.tflops());
            card.node(node)
                    .index(index)
                    .model(JsonValues.text(status.path("gpuModel")))
                    .memoryTotalBytes(capacity.vramBytes())
                    .owners(status.path("runningApps")
                            .valueStream()
                            .flatMap(app -> app.path("pods").valueStream())
                            .map(pod -> GpuOwner.pod(
                                    JsonValues.text(pod.path("namespace")),
                                    pod.path("name").asText()))
                            .toList());
        }
        if (gpu.at("/metadata/annotations").has("tensor-fusion.ai/gpu-missing-since")) {
            card.faults(List.of(new GpuFault(GpuFault.Kind.MISSING, null)));
        }
        card.device(device.build());
    }

    /** The hypervisors are worth showing without these, so a missing kind or right is only noted. */
    private JsonNode objects(String kind, ReportDraft draft) throws SourceException {
        return clusters.named(cluster).get(OBJECTS + kind, Map.of(), reply -> {
            if (reply.status() == 404 || reply.status() == 403) {
                draft.notes().add(Message.of("tensorfusion.noObjects", kind, reply.status()));
                return MissingNode.getInstance();
            }
            return KubernetesReads.items(Hypervisor.body(reply));
        });
    }

    private static GpuDeviceBuilder device(GpuBuilder card) {
        GpuDevice known = card.device();
        return known == null ? GpuDeviceBuilder.builder() : GpuDeviceBuilder.builder(known);
    }

    private static String port(JsonNode pod) {
        return pod.at("/spec/containers/0/env")
                .valueStream()
                .filter(variable -> variable.path("name").asText().equals("HYPERVISOR_PORT"))
                .map(variable -> variable.path("value").asText())
                .filter(value -> value.matches("\\d{1,5}"))
                .findFirst()
                .orElse(OPERATORS_PORT);
    }
}
