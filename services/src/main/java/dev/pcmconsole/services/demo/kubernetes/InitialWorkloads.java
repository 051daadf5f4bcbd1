package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.world.World;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fills a new cluster with its serving and training jobs. */
record InitialWorkloads(ObjectStore store, Controllers controllers, Kubelets kubelets, long now) {
    private static final int HOUR = 3600;

    void serving(List<ServicePlan> plans) {
        store.put(ServingManifests.ingressGateway(), null, now - 4000 * HOUR);
        Map<String, List<String>> versions = plans.stream()
                .collect(Collectors.groupingBy(
                        ServicePlan::name, Collectors.mapping(ServicePlan::version, Collectors.toList())));
        for (int i = 0; i < plans.size(); i++) {
            ServicePlan plan = plans.get(i);
            long created = now - (long) plan.ageHours() * HOUR - 60L * i;
            boolean crashes = plan.traits().contains(ServicePlan.Trait.CRASHING);
            ServingManifests.Rendered chart =
                    new ServingManifests(plan, i).render(versions.getOrDefault(plan.name(), List.of()));
            ObjectNode root = chart.made().get(0);
            chart.made().forEach(object -> store.put(object, null, created));
            chart.derived().forEach(object -> store.put(object, Address.of(root), created));
            store.put(
                    Manifests.ledger(plan.namespace(), plan.release() + "-" + plan.type(), chart.made()),
                    null,
                    created);
            (plan.type().equals("kserve")
                            ? List.of(root)
                            : Stream.concat(Stream.of(root), chart.derived().stream())
                                    .toList())
                    .forEach(object -> controllers.reconcile(object, created, now, crashes));
        }
    }

    /** One job that runs, one that has ended, and one that waits. They share a name, as their namespaces differ. */
    void training(Node anyNode) {
        long began = now - 5 * HOUR;
        ObjectNode torch = job("kubeflow.org/v1", "PyTorchJob", "speech", "train");
        torch.withObject("/status").put("startTime", Manifests.time(began));
        Manifests.condition(torch, "Running", true, began);
        store.put(torch, null, began);
        for (String role : List.of("Master", "Worker")) {
            ObjectNode template = template(torch, role);
            torch.withObject("/spec/pytorchReplicaSpecs")
                    .putObject(role)
                    .put("replicas", 1)
                    .set("template", template);
        }
        controllers.reconcile(torch, began, now, false);
        submit(torch, began);

        ObjectNode flow = job("kubeflow.org/v1", "TFJob", "imaging", "train");
        flow.withObject("/spec/tfReplicaSpecs/Chief").put("replicas", 1).set("template", template(flow, "Chief"));
        flow.withObject("/status")
                .put("startTime", Manifests.time(now - 30 * HOUR))
                .put("completionTime", Manifests.time(now - 27 * HOUR));
        Manifests.condition(flow, "Succeeded", true, now - 27 * HOUR);
        store.put(
                PodManifest.of(
                        pod(flow, "Chief"),
                        template(flow, "Chief"),
                        anyNode,
                        PodManifest.Stage.SUCCEEDED,
                        now - 27 * HOUR),
                Address.of(flow),
                now - 30 * HOUR);
        submit(flow, now - 30 * HOUR);

        ObjectNode mpi = job("kubeflow.org/v1alpha1", "MPIJob", "robotics", "train");
        mpi.withObject("/spec").put("replicas", 4).set("template", template(mpi, "Worker"));
        submit(mpi, now - 600);
    }

    /** Work that arena did not make: a Deployment, a Ray job that left its worker behind, and a full queue. */
    void others(BatchJobs jobs) {
        ObjectNode deployment =
                Manifests.of("apps/v1", "Deployment", "language-lab", "summarize", Map.of("app", "summarize"));
        deployment.putObject("spec").put("replicas", 1).set("template", onCards(Map.of("app", "summarize"), "vllm", 1));
        store.put(deployment, null, now - 160 * HOUR);
        ObjectNode earlier = deployment.deepCopy();
        earlier.withObject("/spec/template/spec/containers/0")
                .put("image", "registry.example/vllm:0.10.2")
                .withObject("/resources/limits")
                .put("memory", "24Gi");
        controllers.keepRevision(earlier, now - 400 * HOUR);
        controllers.reconcile(deployment, now - 160 * HOUR, now, false);

        ObjectNode budget = Manifests.of("policy/v1", "PodDisruptionBudget", "language-lab", "summarize", Map.of());
        budget.putObject("spec")
                .put("minAvailable", 1)
                .withObject("/selector/matchLabels")
                .put("app", "summarize");
        budget.putObject("status")
                .put("expectedPods", 1)
                .put("desiredHealthy", 1)
                .put("disruptionsAllowed", 0);
        store.put(budget, null, now - 160 * HOUR);

        ObjectNode ray = Manifests.of("ray.io/v1", "RayJob", "drug-design", "dock", Map.of());
        ObjectNode worker = onCards(Map.of("ray.io/cluster", "dock"), "ray", 1);
        ray.withArray("/spec/rayClusterSpec/workerGroupSpecs")
                .addObject()
                .put("replicas", 1)
                .set("template", worker);
        ray.putObject("status")
                .put("jobDeploymentStatus", "Complete")
                .put("jobStatus", "SUCCEEDED")
                .put("startTime", Manifests.time(now - 3 * HOUR))
                .put("endTime", Manifests.time(now - 42 * 60));
        Address owner = store.put(ray, null, now - 3 * HOUR).address();
        kubelets.run(Address.pod("drug-design", "dock-worker-0"), worker, owner, now - 3 * HOUR, now, false);

        ObjectNode queue = Manifests.of(BatchJobs.KUEUE, "ClusterQueue", "", "research", Map.of());
        queue.withArray("/spec/resourceGroups")
                .addObject()
                .putArray("flavors")
                .addObject()
                .put("name", "a100")
                .putArray("resources")
                .addObject()
                .put("name", Manifests.GPU)
                .put("nominalQuota", 4);
        store.put(queue, null, now - 2000 * HOUR);
        ObjectNode entrance = Manifests.of(BatchJobs.KUEUE, "LocalQueue", "robotics", "default", Map.of());
        entrance.putObject("spec").put("clusterQueue", "research");
        store.put(entrance, null, now - 2000 * HOUR);
        enqueue("finetune", 1, 3, now - 2 * HOUR);
        enqueue("sweep", 2, 1, now - 25 * 60);
        enqueue("pretrain", 2, 8, now - 9 * 60);
        jobs.catchUp(now - 2 * HOUR, now);
    }

    private void enqueue(String name, int pods, int cards, long created) {
        ObjectNode job = BatchJobs.manifest("robotics", name, onCards(Map.of("app", name), "trainer", cards), pods);
        ObjectNode workload = Manifests.of(
                BatchJobs.KUEUE, "Workload", "robotics", "job-" + name + "-" + Manifests.letters(name, 5), Map.of());
        workload.putObject("spec").put("queueName", "default").put("active", true);
        store.put(workload, store.put(job, null, created).address(), created);
    }

    private static ObjectNode onCards(Map<String, String> labels, String program, int cards) {
        return Manifests.template(
                labels,
                program,
                "registry.example/" + program + ":stable",
                Map.of(
                        "cpu",
                        String.valueOf(4 * cards),
                        "memory",
                        32 * cards + "Gi",
                        Manifests.GPU,
                        String.valueOf(cards)));
    }

    private void submit(ObjectNode job, long created) {
        Address address = store.put(job, null, created).address();
        store.put(
                Manifests.ledger(
                        address.namespace(),
                        address.name() + "-" + job.at("/metadata/labels/app").asText(),
                        List.of(job)),
                null,
                created);
    }

    private static ObjectNode job(String apiVersion, String kind, String namespace, String name) {
        ObjectNode job = Manifests.of(
                apiVersion, kind, namespace, name, Map.of("app", kind.toLowerCase(Locale.ROOT), "release", name));
        job.withObject("/metadata/annotations").put("arena.kubeflow.org/username", World.OPERATOR);
        return job;
    }

    private static ObjectNode template(ObjectNode job, String role) {
        String name = job.at("/metadata/name").asText();
        Map<String, String> labels = Map.of(
                "app",
                job.at("/metadata/labels/app").asText(),
                "release",
                name,
                "group-name",
                "kubeflow.org",
                "training.kubeflow.org/replica-type",
                role.toLowerCase(Locale.ROOT));
        return Manifests.template(
                labels,
                "trainer",
                "registry.example/training/" + name + ":1",
                Map.of("cpu", "8", "memory", "64Gi", Manifests.GPU, "1"));
    }

    private static Address pod(ObjectNode job, String role) {
        Address address = Address.of(job);
        return Address.pod(address.namespace(), address.name() + "-" + role.toLowerCase(Locale.ROOT) + "-0");
    }
}
