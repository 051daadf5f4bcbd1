package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.Site;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The site's nodes as Kubernetes objects. Its running jobs appear on them as pods, under the names that its GPU
 * metrics use. Those with cards belong to a Job.
 */
final class ClusterNodes {
    private final Site site;
    private final ObjectStore store;
    private final List<Node> nodes;
    private final Node sharing;
    private final Set<String> cordoned = new HashSet<>();
    /** The pods that are the site's own jobs, with their ids. */
    private final Map<Address, Long> pods = new HashMap<>();

    private int turn;

    ClusterNodes(Site site, ObjectStore store, long now) {
        this.site = site;
        this.store = store;
        nodes = site.plan().nodes();
        sharing = nodes.get(site.plan().gpuQueue().pool().count() - 1);
        nodes.forEach(node -> store.put(manifest(node, now), null, now - 200 * 86_400));
    }

    /** The last GPU node hands its cards out by their memory. */
    boolean shares(Node node) {
        return node.equals(sharing);
    }

    /** The node for the next pod that needs no card. Nodes without cards take such pods in turn, if there are any. */
    Optional<Node> nextOpenNode() {
        List<Node> open =
                nodes.stream().filter(node -> !cordoned.contains(node.name())).toList();
        List<Node> plain = open.stream().filter(node -> node.pool().gpus() == 0).toList();
        List<Node> chosen = plain.isEmpty() ? open : plain;
        return chosen.isEmpty() ? Optional.empty() : Optional.of(chosen.get(turn++ % chosen.size()));
    }

    /** On the node that shares its cards, records which ones a pod got, as Aliyun's scheduler does. */
    private void noteCards(ObjectNode pod, Job.Slot slot) {
        if (shares(slot.node())) {
            ObjectNode allocation = pod.objectNode();
            ObjectNode container = allocation.putObject("0");
            BitSet.valueOf(new long[] {slot.cards()}).stream()
                    .forEach(card -> container.put(String.valueOf(card), cardGiB()));
            pod.withObject("/metadata/annotations")
                    .put("scheduler.framework.gpushare.allocation", allocation.toString());
        }
    }

    void nodeChanged(JsonNode object) {
        String name = object.at("/metadata/name").asText();
        boolean closed = object.at("/spec/unschedulable").asBoolean();
        if (closed ? cordoned.add(name) : cordoned.remove(name)) {
            nodes.stream()
                    .filter(node -> node.name().equals(name))
                    .forEach(node -> site.setHealth(
                            node, closed ? NodeState.Health.DRAIN : NodeState.Health.UP, closed ? "Cordoned" : ""));
        }
    }

    void catchUp() {
        Set<Address> running = new HashSet<>();
        for (Job job : site.view().jobs()) {
            for (int rank = 0;
                    job.state() == JobState.RUNNING && rank < job.slots().size();
                    rank++) {
                Address pod = Address.pod(job.spec().tenant(), job.podName(rank));
                running.add(pod);
                if (pods.put(pod, job.id()) == null) {
                    Job.Slot slot = job.slots().get(rank);
                    ObjectNode manifest = PodManifest.of(
                            pod, template(job, slot.node()), slot.node(), PodManifest.Stage.RUNNING, job.started());
                    noteCards(manifest, slot);
                    Address owner = job.spec().gpus() == 0
                            ? null
                            : store.put(
                                            BatchJobs.manifest(
                                                    pod.namespace(),
                                                    job.spec().name(),
                                                    template(job, slot.node()),
                                                    job.slots().size()),
                                            null,
                                            job.submitted())
                                    .address();
                    store.put(manifest, owner, job.started());
                }
            }
        }
        for (Address pod : List.copyOf(pods.keySet())) {
            if (!running.contains(pod)) {
                pods.remove(pod);
                store.remove(store.find(pod).map(StoredObject::owner).orElse(pod), gone -> {});
            }
        }
    }

    boolean isSites(Address pod) {
        return pods.containsKey(pod);
    }

    /** A job of the site ends with its pod. Its Job, if that stays, is then the cluster's to run. */
    void removed(Address pod) {
        Long job = pods.remove(pod);
        if (job != null) {
            site.end(job, JobState.CANCELLED);
        }
    }

    private ObjectNode template(Job job, Node node) {
        int cards = job.spec().size().gpus();
        Map<String, String> limits = new HashMap<>(Map.of(
                "cpu",
                String.valueOf(job.spec().size().cpus()),
                "memory",
                node.pool().memoryMiB(job.spec().size().cpus()) + "Mi"));
        if (cards > 0) {
            limits.put(
                    shares(node) ? Manifests.GPU_MEMORY : Manifests.GPU,
                    String.valueOf(shares(node) ? cards * cardGiB() : cards));
        }
        return Manifests.template(
                Map.of("app", job.spec().program()),
                "main",
                "registry.example/" + job.spec().program() + ":stable",
                limits);
    }

    private ObjectNode manifest(Node node, long now) {
        int cards = node.pool().gpus();
        ObjectNode object = Manifests.of(
                "v1",
                "Node",
                "",
                node.name(),
                cards == 0
                        ? Map.of()
                        : Map.of(
                                "nvidia.com/gpu.product",
                                site.plan().gpu().label().replace(' ', '-')));
        object.putObject("spec");
        ObjectNode capacity = object.withObject("/status/capacity")
                .put("cpu", String.valueOf(node.pool().cpus()))
                .put("memory", node.pool().memoryGiB() + "Gi");
        if (shares(node)) {
            capacity.put("aliyun.com/gpu-count", String.valueOf(cards))
                    .put(Manifests.GPU_MEMORY, String.valueOf(cards * cardGiB()));
        } else if (cards > 0) {
            capacity.put(Manifests.GPU, String.valueOf(cards));
        }
        ObjectNode allocatable = capacity.deepCopy();
        if (shares(node)) {
            // One of its cards is unhealthy.
            allocatable.put(Manifests.GPU_MEMORY, String.valueOf((cards - 1) * cardGiB()));
        }
        object.withObject("/status").set("allocatable", allocatable);
        object.withArray("/status/addresses")
                .addObject()
                .put("type", "InternalIP")
                .put("address", PodManifest.addressOf(node));
        object.withObject("/status/nodeInfo").put("osImage", "Ubuntu 24.04 LTS").put("architecture", "amd64");
        Manifests.condition(object, "Ready", true, now - 30 * 86_400);
        return object;
    }

    private int cardGiB() {
        return Math.round(site.plan().gpu().memoryMiB() / 1024f);
    }
}
