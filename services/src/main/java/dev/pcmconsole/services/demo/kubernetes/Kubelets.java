package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.PlannedRun;
import dev.pcmconsole.services.demo.world.Site;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Places pods and starts them. A pod with cards takes them from the site, so that the site's metrics name it. */
final class Kubelets {
    private static final int START_SECONDS = 3;
    private static final int CRASHING_FOR_SECONDS = 52 * 60;

    private record Placement(Node node, @Nullable Job onCards, long readyAt, boolean crashes) {}

    private final Site site;
    private final ObjectStore store;
    private final ClusterNodes nodes;
    private final Map<Address, Placement> placements = new HashMap<>();

    Kubelets(Site site, ObjectStore store, ClusterNodes nodes) {
        this.site = site;
        this.store = store;
        this.nodes = nodes;
    }

    /**
     * Brings a pod up to date, and makes it if it is new. A pod that was created well before {@code now} is already
     * running.
     */
    PodManifest.Stage run(Address pod, JsonNode template, Address owner, long created, long now, boolean crashes) {
        Placement placement = placements.get(pod);
        if (placement == null) {
            placement = place(pod, template, created, crashes).orElse(null);
        }
        if (placement == null) {
            if (store.find(pod).isEmpty()) {
                store.put(
                        PodManifest.of(pod, template, null, PodManifest.Stage.UNSCHEDULABLE, created), owner, created);
                store.put(PodManifest.event(pod, "Warning", "FailedScheduling", PodManifest.NO_ROOM, 1, now), pod, now);
            }
            return PodManifest.Stage.UNSCHEDULABLE;
        }
        boolean isNew = placements.put(pod, placement) == null;
        PodManifest.Stage stage = placement.crashes
                ? PodManifest.Stage.CRASHING
                : now < placement.readyAt ? PodManifest.Stage.STARTING : PodManifest.Stage.RUNNING;
        if (isNew || !placement.crashes) {
            ObjectNode manifest = PodManifest.of(
                    pod,
                    template,
                    placement.node,
                    stage,
                    placement.crashes ? now - CRASHING_FOR_SECONDS : Math.min(now, placement.readyAt));
            if (placement.onCards != null && nodes.shares(placement.node)) {
                manifest.withObject("/metadata/annotations")
                        .put(
                                "ALIYUN_COM_GPU_MEM_IDX",
                                String.valueOf(Integer.numberOfTrailingZeros(
                                        placement.onCards.slots().get(0).cards())));
            }
            store.put(manifest, owner, created);
        }
        if (isNew && placement.crashes) {
            store.put(
                    PodManifest.event(
                            pod,
                            "Warning",
                            "BackOff",
                            "Back-off restarting the failed container of " + pod.name(),
                            61,
                            now - 40),
                    pod,
                    now);
        } else if (isNew && created == now) {
            store.put(
                    PodManifest.event(pod, "Normal", "Scheduled", "Assigned to " + placement.node.name(), 1, now),
                    pod,
                    now);
        }
        return stage;
    }

    void removed(Address object) {
        nodes.removed(object);
        Placement placement = placements.remove(object);
        if (placement != null && placement.onCards != null) {
            site.evict(placement.onCards);
        }
    }

    private Optional<Placement> place(Address pod, JsonNode template, long created, boolean crashes) {
        JsonNode limits = template.at("/spec/containers/0/resources/limits");
        boolean sharing = limits.has(Manifests.GPU_MEMORY);
        int cards = sharing ? 1 : limits.path(Manifests.GPU).asInt();
        if (cards == 0) {
            return nodes.nextOpenNode().map(node -> new Placement(node, null, created + START_SECONDS, crashes));
        }
        // A Ray worker whose job has ended has nothing to do.
        PlannedRun.Role role = template.at("/metadata/labels").has("ray.io/cluster")
                ? PlannedRun.Role.GOES_IDLE
                : PlannedRun.Role.ONCE;
        return site.placePod(pod.namespace(), pod.name(), cards, created, role, node -> nodes.shares(node) == sharing)
                .map(job -> new Placement(job.slots().get(0).node(), job, created + START_SECONDS, crashes));
    }
}
