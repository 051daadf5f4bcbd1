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
        for (String role : List.of("Master", "Worker")) {
            ObjectNode template = template(torch, role);
            torch.withObject("/spec/pytorchReplicaSpecs")
                    .putObject(role)
                    .put("replicas", 1)
                    .set("template", template);
            kubelets.run(pod(torch, role), template, Address.of(torch), began, now, false);
        }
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
