package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.world.Site;
import java.time.Clock;
import java.util.List;

/** One site as a living Kubernetes cluster. Like the site it has no thread: every call first catches up with the clock. */
final class DemoCluster {
    private static final int PAUSE_MILLIS = 1000;

    /** {@code next} is where the following page starts, or empty. */
    record Page(List<Stored> items, long version, String next) {}

    private final Clock clock;
    private final ObjectStore store;
    private final Fabric fabric;
    private final Kubelets kubelets;
    private final Controllers controllers;
    private long time;
    private long counted;

    DemoCluster(Site site, Clock clock, List<ServicePlan> services, boolean trains) {
        this.clock = clock;
        long now = now();
        store = new ObjectStore(site.plan().id());
        fabric = new Fabric(site, store, now);
        kubelets = new Kubelets(site, store, fabric);
        controllers = new Controllers(store, kubelets);
        Seeding seeding = new Seeding(store, controllers, kubelets, now);
        seeding.serving(services);
        if (trains) {
            seeding.training(site.plan().nodes().get(1));
        }
    }

    long now() {
        return clock.instant().getEpochSecond();
    }

    synchronized Stored get(Address address) {
        catchUp();
        return store.find(address).orElseThrow(() -> ApiError.notFound(address));
    }

    synchronized Page list(Address list, List<String> requirements, String after, int limit) {
        catchUp();
        List<Stored> items = store.after(list, after).stream()
                .filter(object -> object.fits(list, requirements))
                .limit(limit)
                .toList();
        return new Page(
                items,
                store.version(),
                items.size() < limit ? "" : items.get(limit - 1).address().key());
    }

    /** Waits a moment if there is none yet. */
    synchronized List<ObjectStore.Change> changesAfter(long version) throws InterruptedException {
        long deadline = System.nanoTime() + PAUSE_MILLIS * 1_000_000L;
        catchUp();
        while (store.version() <= version && System.nanoTime() < deadline) {
            wait(PAUSE_MILLIS);
        }
        return store.changesAfter(version);
    }

    synchronized Stored create(ObjectNode object) {
        if (store.find(Address.of(object)).isPresent()) {
            throw new ApiError(409, "\"" + Address.of(object).name() + "\" already exists");
        }
        return written(object);
    }

    synchronized Stored patch(Address address, JsonNode steps) {
        ObjectNode object = get(address).tree();
        JsonPatch.apply(object, steps);
        if (!Address.of(object).equals(address) || object.at("/spec/replicas").asInt() < 0) {
            throw new ApiError(422, "\"" + address.name() + "\" is invalid");
        }
        return written(object);
    }

    /** {@code uid} may be empty. */
    synchronized Stored delete(Address address, String uid) {
        Stored found = get(address);
        if (!uid.isEmpty() && !uid.equals(found.tree().at("/metadata/uid").asText())) {
            throw new ApiError(409, "Precondition failed: another UID");
        }
        store.remove(address, kubelets::removed);
        notifyAll();
        return found;
    }

    private Stored written(ObjectNode object) {
        long now = now();
        Stored stored = store.put(object, null, now);
        if (stored.address().plural().equals("nodes")) {
            fabric.nodeChanged(object);
        }
        controllers.reconcile(object, now, now, false);
        notifyAll();
        return stored;
    }

    private void catchUp() {
        long now = now();
        if (now == time) {
            return;
        }
        time = now;
        fabric.catchUp();
        controllers.catchUp(now);
        if (counted != store.version()) {
            Quotas.count(store, now);
            counted = store.version();
            notifyAll();
        }
    }
}
