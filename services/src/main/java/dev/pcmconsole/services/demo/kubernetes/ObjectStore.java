package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.net.JsonIn;
import dev.pcmconsole.services.demo.plan.Noise;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The demo's etcd: objects, and their latest changes for watches. Its cluster does the locking. */
final class ObjectStore {
    private static final int REMEMBERED = 2000;

    record Change(long version, String type, StoredObject object) {}

    private final Map<String, NavigableMap<String, StoredObject>> resources = new HashMap<>();
    private final Map<Address, Set<Address>> owned = new HashMap<>();
    private final Deque<Change> changes = new ArrayDeque<>();
    private final long seed;
    private long version = 1;

    ObjectStore(long seed) {
        this.seed = seed;
    }

    long version() {
        return version;
    }

    Optional<StoredObject> find(Address address) {
        return Optional.ofNullable(of(address).get(address.key()));
    }

    /** The objects of a resource, in order, from after a key. */
    Collection<StoredObject> after(Address list, String key) {
        return of(list).tailMap(key, false).values();
    }

    List<Address> ownedBy(Address owner) {
        return List.copyOf(owned.getOrDefault(owner, Set.of()));
    }

    /** Adds an object or replaces it. One that is the same as before makes no change. */
    StoredObject put(ObjectNode object, @Nullable Address owner, long created) {
        Address address = Address.of(object);
        StoredObject before = of(address).get(address.key());
        ObjectNode meta = object.withObject("/metadata");
        if (before == null) {
            meta.put("uid", new UUID(Noise.hash(seed, version), Noise.hash(version, seed)).toString())
                    .put("generation", 1)
                    .put("creationTimestamp", Manifests.time(created));
            Optional.ofNullable(owner)
                    .flatMap(this::find)
                    .map(StoredObject::tree)
                    .ifPresent(controller -> meta.putArray("ownerReferences")
                            .addObject()
                            .put("apiVersion", controller.path("apiVersion").asText())
                            .put("kind", controller.path("kind").asText())
                            .put("name", controller.at("/metadata/name").asText())
                            .put("uid", controller.at("/metadata/uid").asText())
                            .put("controller", true));
        } else {
            JsonNode old = before.tree();
            Stream.of("uid", "generation", "creationTimestamp", "resourceVersion", "ownerReferences")
                    .filter(old.path("metadata")::has)
                    .forEach(field -> meta.set(field, old.path("metadata").path(field)));
            if (old.equals(JsonIn.object(object.toString()).orElseThrow())) {
                return before;
            }
        }
        meta.put("resourceVersion", String.valueOf(++version));
        StoredObject stored = StoredObject.of(object, before == null ? owner : before.owner());
        of(address).put(address.key(), stored);
        if (before == null && owner != null) {
            owned.computeIfAbsent(owner, unseen -> new LinkedHashSet<>()).add(address);
        }
        note(before == null ? "ADDED" : "MODIFIED", stored);
        return stored;
    }

    /** Removes an object with all that it owns, and reports each removal. */
    void remove(Address address, Consumer<Address> removed) {
        StoredObject gone = of(address).remove(address.key());
        if (gone == null) {
            return;
        }
        ObjectNode last = gone.tree();
        last.withObject("/metadata").put("resourceVersion", String.valueOf(++version));
        note("DELETED", StoredObject.of(last, null));
        Optional.ofNullable(owned.get(gone.owner())).ifPresent(siblings -> siblings.remove(address));
        removed.accept(address);
        ownedBy(address).forEach(child -> remove(child, removed));
        owned.remove(address);
    }

    List<Change> changesAfter(long seen) {
        if (seen >= version) {
            return List.of();
        }
        if (changes.element().version() > seen + 1) {
            throw new ApiError(410, "too old resource version: " + seen);
        }
        return changes.stream().filter(change -> change.version() > seen).toList();
    }

    private void note(String type, StoredObject object) {
        changes.add(new Change(version, type, object));
        if (changes.size() > REMEMBERED) {
            changes.remove();
        }
    }

    private NavigableMap<String, StoredObject> of(Address address) {
        return resources.computeIfAbsent(address.resource(), unseen -> new TreeMap<>());
    }
}
