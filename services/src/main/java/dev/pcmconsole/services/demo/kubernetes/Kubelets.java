package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.Node;
import dev.pcmconsole.services.demo.world.Site;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Places pods and starts them. A pod with cards takes them from the site, so that the site's metrics name it. */
final class Kubelets {
    private static final int START_SECONDS = 3;
    private static final int CRASHING_FOR_SECONDS = 52 * 60;

    private record Life(Node node, @Nullable Job lodger, long readyAt, boolean crashes) {}

    private final Site site;
    private final ObjectStore store;
    private final Fabric fabric;
    private final Map<Address, Life> lives = new HashMap<>();

    Kubelets(Site site, ObjectStore store, Fabric fabric) {
        this.site = site;
        this.store = store;
        this.fabric = fabric;
    }

    /** Brings a pod up to date, and makes it if it is new. One made before {@code now} has started since. */
    PodManifest.Stage run(Address pod, JsonNode template, Address owner, long created, long now, boolean crashes) {
        Life life = lives.get(pod);
        if (life == null) {
            life = place(pod, template, created, crashes).orElse(null);
        }
        if (life == null) {
            if (store.find(pod).isEmpty()) {
                store.put(
                        PodManifest.of(pod, template, null, PodManifest.Stage.UNSCHEDULABLE, created), owner, created);
                store.put(PodManifest.event(pod, "Warning", "FailedScheduling", PodManifest.NO_ROOM, 1, now), pod, now);
            }
            return PodManifest.Stage.UNSCHEDULABLE;
        }
        boolean isNew = lives.put(pod, life) == null;
        PodManifest.Stage stage = life.crashes
                ? PodManifest.Stage.CRASHING
                : now < life.readyAt ? PodManifest.Stage.STARTING : PodManifest.Stage.RUNNING;
        if (isNew || !life.crashes) {
            ObjectNode manifest = PodManifest.of(
                    pod,
                    template,
                    life.node,
                    stage,
                    life.crashes ? now - CRASHING_FOR_SECONDS : Math.min(now, life.readyAt));
            if (life.lodger != null && fabric.shares(life.node)) {
                manifest.withObject("/metadata/annotations")
                        .put(
                                "ALIYUN_COM_GPU_MEM_IDX",
                                String.valueOf(Integer.numberOfTrailingZeros(
                                        life.lodger.slots().get(0).cards())));
            }
            store.put(manifest, owner, created);
        }
        if (isNew && life.crashes) {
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
                    PodManifest.event(pod, "Normal", "Scheduled", "Assigned to " + life.node.name(), 1, now), pod, now);
        }
        return stage;
    }

    void removed(Address object) {
        Life life = lives.remove(object);
        if (life != null && life.lodger != null) {
            site.evict(life.lodger);
        }
    }

    private Optional<Life> place(Address pod, JsonNode template, long created, boolean crashes) {
        JsonNode limits = template.at("/spec/containers/0/resources/limits");
        boolean sharing = limits.has(Manifests.GPU_MEMORY);
        int cards = sharing ? 1 : limits.path(Manifests.GPU).asInt();
        if (cards == 0) {
            return fabric.nextOpenNode().map(node -> new Life(node, null, created + START_SECONDS, crashes));
        }
        return site.lodge(pod.namespace(), pod.name(), cards, created, node -> fabric.shares(node) == sharing)
                .map(job -> new Life(job.slots().get(0).node(), job, created + START_SECONDS, crashes));
    }
}
