package dev.pcmconsole.services.demo.kubernetes;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Plays the controller of Jobs, and a Kueue with one queue. */
record BatchJobs(ObjectStore store, ClusterNodes nodes, Kubelets kubelets) {
    static final String KUEUE = "kueue.x-k8s.io/v1beta2";
    private static final Address JOBS = new Address("apis/batch/v1", "jobs", "", "");
    private static final Address WORKLOADS = new Address("apis/" + KUEUE, "workloads", "", "");
    private static final Address QUEUES = new Address("apis/" + KUEUE, "clusterqueues", "", "");

    static ObjectNode manifest(String namespace, String name, ObjectNode template, int pods) {
        ObjectNode job = Manifests.of("batch/v1", "Job", namespace, name, Map.of());
        job.putObject("spec").put("parallelism", pods).set("template", template);
        return job;
    }

    /** New pods are dated {@code created}. */
    void catchUp(long created, long now) {
        List.copyOf(store.after(QUEUES, "")).forEach(queue -> admit(queue.tree(), now));
        for (StoredObject job : List.copyOf(store.after(JOBS, ""))) {
            if (store.ownedBy(job.address()).stream().noneMatch(nodes::isSites)) {
                run(job.tree(), created, now);
            }
        }
    }

    void run(ObjectNode job, long created, long now) {
        Address address = Address.of(job);
        List<Address> pods = store.ownedBy(address).stream()
                .filter(owned -> owned.plural().equals("pods"))
                .toList();
        if (job.at("/spec/suspend").asBoolean()) {
            pods.forEach(pod -> store.remove(pod, kubelets::removed));
        } else if (pods.stream().noneMatch(nodes::isSites)) {
            for (int i = 0; i < job.at("/spec/parallelism").asInt(); i++) {
                String name = address.name() + "-" + Manifests.letters(address.key() + i, 5);
                kubelets.run(
                        Address.pod(address.namespace(), name), job.at("/spec/template"), address, created, now, false);
            }
        }
    }

    /** What is admitted keeps its quota, and the rest is tried in order. */
    private void admit(ObjectNode queue, long now) {
        int quota = queue.at("/spec/resourceGroups/0/flavors/0/resources/0/nominalQuota")
                .asInt();
        boolean open = !queue.at("/spec/stopPolicy").asText().startsWith("Hold");
        int used = 0;
        ObjectNode status =
                queue.putObject("status").put("admittedWorkloads", 0).put("pendingWorkloads", 0);
        for (StoredObject stored : store.after(WORKLOADS, "").stream()
                .sorted(Comparator.comparing(each -> !each.tree().path("status").has("admission")))
                .toList()) {
            ObjectNode workload = stored.tree();
            ObjectNode job =
                    store.find(requireNonNull(stored.owner())).orElseThrow().tree();
            int cards = job.at("/spec/parallelism").asInt()
                    * job.at("/spec/template/spec/containers/0/resources/limits")
                            .path(Manifests.GPU)
                            .asInt();
            boolean active = workload.at("/spec/active").asBoolean(true);
            boolean admitted = active && (workload.path("status").has("admission") || (open && used + cards <= quota));
            workload.putObject("status");
            if (admitted) {
                used += cards;
                workload.withObject("/status/admission")
                        .put("clusterQueue", Address.of(queue).name());
                Manifests.condition(workload, "Admitted", true, 0);
            } else {
                Manifests.condition(workload, "QuotaReserved", false, 0)
                        .put("message", refusal(queue, open, cards, quota, used));
            }
            String count = admitted ? "admittedWorkloads" : "pendingWorkloads";
            status.put(count, status.path(count).asInt() + (active ? 1 : 0));
            job.withObject("/spec").put("suspend", !admitted);
            store.put(workload, null, now);
            store.put(job, null, now);
        }
        status.putArray("flavorsUsage")
                .addObject()
                .put("name", "a100")
                .putArray("resources")
                .addObject()
                .put("name", Manifests.GPU)
                .put("total", used);
        store.put(queue, null, now);
    }

    private static String refusal(ObjectNode queue, boolean open, int cards, int quota, int used) {
        if (!open) {
            return "ClusterQueue " + Address.of(queue).name() + " is inactive";
        }
        return cards > quota
                ? "insufficient quota for nvidia.com/gpu in flavor a100, request > maximum capacity (" + cards + " > "
                        + quota + ")"
                : "insufficient unused quota for nvidia.com/gpu in flavor a100, " + (used + cards - quota)
                        + " more needed";
    }
}
