package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Plays the controllers of Deployments, LeaderWorkerSets and PyTorchJobs, and KServe's operator. */
final class Controllers {
    private static final int MOST_REPLICAS = 200;

    private final ObjectStore store;
    private final Kubelets kubelets;
    private final Set<Address> unsettled = new LinkedHashSet<>();

    Controllers(ObjectStore store, Kubelets kubelets) {
        this.store = store;
        this.kubelets = kubelets;
    }

    void catchUp(long now) {
        List<Address> waiting = List.copyOf(unsettled);
        unsettled.clear();
        waiting.forEach(address -> store.find(address).ifPresent(found -> reconcile(found.tree(), now, now, false)));
    }

    /**
     * Brings a workload's pods in line with its spec. New objects are dated {@code created}, and with {@code crashes}
     * the first pod keeps crashing.
     */
    void reconcile(ObjectNode object, long created, long now, boolean crashes) {
        Address address = Address.of(object);
        if (address.plural().equals("deployments") || address.plural().equals("leaderworkersets")) {
            rollOut(object, created, now, crashes);
        } else if (address.api().startsWith("apis/serving.kserve.io")) {
            followPredictor(object, created, now, crashes);
        } else if (address.plural().equals("pytorchjobs")) {
            train(object, created, now);
        }
    }

    private void train(ObjectNode job, long created, long now) {
        Address address = Address.of(job);
        for (Map.Entry<String, JsonNode> role :
                job.at("/spec/pytorchReplicaSpecs").properties()) {
            Address pod = Address.pod(
                    address.namespace(), address.name() + "-" + role.getKey().toLowerCase(Locale.ROOT) + "-0");
            if (job.at("/spec/runPolicy/suspend").asBoolean()) {
                store.remove(pod, kubelets::removed);
            } else if (kubelets.run(pod, role.getValue().path("template"), address, created, now, false)
                    != PodManifest.Stage.RUNNING) {
                unsettled.add(address);
            }
        }
    }

    /** Keeps a Deployment's template in a ReplicaSet, so that it can be rolled back to. */
    void keepRevision(ObjectNode deployment, long created) {
        Address address = Address.of(deployment);
        JsonNode template = deployment.at("/spec/template");
        long earlier = store.ownedBy(address).stream()
                .filter(owned -> owned.plural().equals("replicasets"))
                .count();
        ObjectNode set = Manifests.of(
                "apps/v1",
                "ReplicaSet",
                address.namespace(),
                address.name() + "-" + Manifests.letters(template.toString() + earlier, 9),
                Map.of());
        set.withObject("/metadata").set("labels", template.at("/metadata/labels"));
        set.withObject("/metadata/annotations").put("deployment.kubernetes.io/revision", String.valueOf(earlier + 1));
        set.putObject("spec").put("replicas", 0).set("template", template);
        store.put(set, address, created);
    }

    private void rollOut(ObjectNode root, long created, long now, boolean crashes) {
        Address address = Address.of(root);
        int replicas = Math.min(MOST_REPLICAS, root.at("/spec/replicas").asInt(1));
        Set<Address> wanted = new HashSet<>();
        int ready = 0;
        for (int replica = 0; replica < replicas; replica++) {
            boolean whole = true;
            for (Map.Entry<String, JsonNode> member : members(root, replica).entrySet()) {
                Address pod = Address.pod(address.namespace(), member.getKey());
                wanted.add(pod);
                PodManifest.Stage stage =
                        kubelets.run(pod, member.getValue(), address, created, now, crashes && replica == 0);
                whole &= stage == PodManifest.Stage.RUNNING;
                if (stage == PodManifest.Stage.STARTING || stage == PodManifest.Stage.UNSCHEDULABLE) {
                    unsettled.add(address);
                }
            }
            ready += whole ? 1 : 0;
        }
        // Old pods serve on until new ones are ready to take their place.
        for (Address old : store.ownedBy(address)) {
            if (!wanted.contains(old) && old.plural().equals("pods")) {
                if (ready < replicas
                        && store.find(old)
                                .orElseThrow()
                                .tree()
                                .at("/status/containerStatuses/0/ready")
                                .asBoolean()) {
                    ready++;
                } else {
                    store.remove(old, kubelets::removed);
                }
            }
        }
        root.putObject("status")
                .put("replicas", replicas)
                .put("readyReplicas", ready)
                .put("availableReplicas", ready);
        store.put(root, null, created);
    }

    /** The pods of one replica by name. A changed template gives other names. */
    private static Map<String, JsonNode> members(ObjectNode root, int replica) {
        String name = root.at("/metadata/name").asText();
        JsonNode group = root.at("/spec/leaderWorkerTemplate");
        Map<String, JsonNode> members = new LinkedHashMap<>();
        if (group.isMissingNode()) {
            String hash = Manifests.letters(root.at("/spec/template").toString(), 9);
            members.put(name + "-" + hash + "-" + Manifests.letters(hash + replica, 5), root.at("/spec/template"));
            return members;
        }
        String leader = name + "-" + Manifests.letters(group.toString(), 4) + "-" + replica;
        members.put(leader, group.path("leaderTemplate"));
        IntStream.range(1, group.path("size").asInt())
                .forEach(worker -> members.put(leader + "-" + worker, group.path("workerTemplate")));
        return members;
    }

    /**
     * Gives the latest revision the predictor's spec. During a canary, the revision before it stays and takes the rest
     * of the traffic.
     */
    private void followPredictor(ObjectNode service, long created, long now, boolean crashes) {
        JsonNode predictor = service.at("/spec/predictor");
        List<Address> revisions = store.ownedBy(Address.of(service));
        int canary = revisions.size() == 1
                ? 100
                : predictor.path("canaryTrafficPercent").asInt(100);
        boolean stopped = service.at("/metadata/annotations").has("serving.kserve.io/stop");
        service.withObject("/status")
                .withArray("conditions")
                .removeIf(condition -> condition.path("type").asText().equals("Stopped"));
        if (stopped) {
            Manifests.condition(service, "Stopped", true, now);
        }
        ObjectNode status = service.withObject("/status/components").putObject("predictor");
        for (int i = revisions.size() - 1; i >= 0; i--) {
            ObjectNode deployment = store.find(revisions.get(i)).orElseThrow().tree();
            String revision = revisions.get(i).name().replace("-deployment", "");
            boolean latest = i == revisions.size() - 1;
            status.withArray("/traffic")
                    .addObject()
                    .put("revisionName", revision)
                    .put("percent", latest ? canary : 100 - canary);
            if (latest) {
                status.put("latestCreatedRevision", revision);
                deployment
                        .withObject("/spec")
                        .put("replicas", predictor.path("minReplicas").asInt(1));
                deployment.withObject("/spec/template/spec").set("containers", predictor.path("containers"));
                predictor
                        .path("annotations")
                        .properties()
                        .forEach(note -> deployment
                                .withObject("/spec/template/metadata/annotations")
                                .set(note.getKey(), note.getValue()));
            }
            if (stopped || !latest) {
                deployment
                        .withObject("/spec")
                        .put(
                                "replicas",
                                stopped
                                        ? 0
                                        : Math.max(
                                                1,
                                                deployment.at("/spec/replicas").asInt()));
            }
            rollOut(deployment, created, now, crashes);
        }
        store.put(service, null, created);
    }
}
