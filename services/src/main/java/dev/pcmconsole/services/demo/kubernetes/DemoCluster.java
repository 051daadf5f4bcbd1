package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.world.Site;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/**
 * One site as a simulated Kubernetes cluster. Like the site it has no thread: every call first catches up with the
 * clock.
 */
final class DemoCluster {
    private static final int PAUSE_MILLIS = 1000;

    /** {@code next} is where the following page starts, or empty. */
    record Page(List<StoredObject> items, long version, String next) {}

    private final Clock clock;
    private final ObjectStore store;
    private final ClusterNodes nodes;
    private final Kubelets kubelets;
    private final Controllers controllers;
    private final BatchJobs jobs;
    private long time;
    private long counted;

    DemoCluster(Site site, Clock clock, List<ServicePlan> services, boolean trains) {
        this.clock = clock;
        long now = now();
        store = new ObjectStore(site.plan().id());
        nodes = new ClusterNodes(site, store, now);
        kubelets = new Kubelets(site, store, nodes);
        controllers = new Controllers(store, kubelets);
        jobs = new BatchJobs(store, nodes, kubelets);
        InitialWorkloads seeding = new InitialWorkloads(store, controllers, kubelets, now);
        seeding.serving(services);
        if (trains) {
            seeding.training(site.plan().nodes().get(1));
            seeding.others(jobs);
        }
    }

    long now() {
        return clock.instant().getEpochSecond();
    }

    synchronized StoredObject get(Address address) {
        catchUp();
        return store.find(address).orElseThrow(() -> ApiError.notFound(address));
    }

    synchronized Page list(Address list, List<String> requirements, String after, int limit) {
        catchUp();
        List<StoredObject> items = store.after(list, after).stream()
                .filter(object -> object.fits(list, requirements))
                .limit(limit)
                .toList();
        return new Page(
                items,
                store.version(),
                items.size() < limit ? "" : items.get(limit - 1).address().key());
    }

    /** The changes after a resource version. If there is none yet, it waits a moment for one. */
    synchronized List<ObjectStore.Change> changesAfter(long version) throws InterruptedException {
        long deadline = System.nanoTime() + PAUSE_MILLIS * 1_000_000L;
        catchUp();
        while (store.version() <= version && System.nanoTime() < deadline) {
            wait(PAUSE_MILLIS);
        }
        return store.changesAfter(version);
    }

    synchronized StoredObject create(ObjectNode object) {
        if (store.find(Address.of(object)).isPresent()) {
            throw new ApiError(409, "\"" + Address.of(object).name() + "\" already exists");
        }
        return written(object);
    }

    synchronized StoredObject patch(Address address, JsonNode steps) {
        ObjectNode object = get(address).tree();
        applyPatch(object, steps);
        if (!Address.of(object).equals(address) || object.at("/spec/replicas").asInt() < 0) {
            throw new ApiError(422, "\"" + address.name() + "\" is invalid");
        }
        ObjectNode before = get(address).tree();
        if (address.plural().equals("deployments")
                && !before.at("/spec/template").equals(object.at("/spec/template"))) {
            controllers.keepRevision(before, now());
        }
        return written(object);
    }

    /** {@code uid} may be empty. */
    synchronized StoredObject delete(Address address, String uid) {
        StoredObject found = get(address);
        if (!uid.isEmpty() && !uid.equals(found.tree().at("/metadata/uid").asText())) {
            throw new ApiError(409, "Precondition failed: another UID");
        }
        store.remove(address, kubelets::removed);
        Optional.ofNullable(found.owner())
                .flatMap(store::find)
                .ifPresent(owner -> controllers.reconcile(owner.tree(), now(), now(), false));
        notifyAll();
        return found;
    }

    /** A budget bears the name of its Deployment, and keeps one of its pods ready. */
    synchronized StoredObject evict(Address pod, String uid) {
        Address owner = get(pod).owner();
        if (owner != null
                && store.find(new Address("apis/policy/v1", "poddisruptionbudgets", pod.namespace(), owner.name()))
                        .isPresent()
                && get(owner).tree().at("/status/readyReplicas").asInt() <= 1) {
            throw new ApiError(
                    429, "The disruption budget " + owner.name() + " needs 1 healthy pods and has 1 currently");
        }
        return delete(pod, uid);
    }

    private StoredObject written(ObjectNode object) {
        long now = now();
        StoredObject stored = store.put(object, null, now);
        if (stored.address().plural().equals("nodes")) {
            nodes.nodeChanged(object);
        }
        controllers.reconcile(object, now, now, false);
        if (stored.address().plural().equals("jobs")) {
            jobs.run(object, now, now);
        }
        jobs.catchUp(now, now);
        notifyAll();
        return stored;
    }

    private void catchUp() {
        long now = now();
        if (now == time) {
            return;
        }
        time = now;
        nodes.catchUp();
        controllers.catchUp(now);
        jobs.catchUp(now, now);
        if (counted != store.version()) {
            Quotas.count(store, now);
            counted = store.version();
            notifyAll();
        }
    }

    /** Knows only the steps of a JSON patch that test a value, and that set or remove a field of an object. */
    private static void applyPatch(ObjectNode object, JsonNode steps) {
        for (JsonNode step : steps) {
            String path = step.path("path").asText();
            JsonPointer place = JsonPointer.compile(path.startsWith("/") ? path : "/-");
            String operation = step.path("op").asText();
            if (operation.matches("add|replace") && object.at(place.head()) instanceof ObjectNode parent) {
                parent.set(place.last().getMatchingProperty(), step.path("value"));
            } else if (operation.equals("remove") && object.at(place.head()) instanceof ObjectNode parent) {
                parent.remove(place.last().getMatchingProperty());
            } else if (!operation.equals("test") || !object.at(place).equals(step.path("value"))) {
                throw new ApiError(422, "the server rejected our request due to an error in our request");
            }
        }
    }
}
