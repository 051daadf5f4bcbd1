package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A GPU, or a MIG slice of one, that a DRA driver offers.
 *
 * @param id its driver, pool and name, by which a claim names it
 * @param card the UUID of the card that it is or is part of, else its id
 * @param profile of a MIG slice, such as {@code 1g.10gb}; null for a whole card
 */
public record DeviceRecord(
        String id,
        String card,
        @Nullable String profile,
        @Nullable String model) {
    /** What is kept of a ResourceSlice. Only those of a pool's highest generation are current. */
    public record Slice(String node, String pool, long generation, List<DeviceRecord> devices) {
        /** Null for one that offers no GPUs. */
        public static @Nullable Slice of(JsonNode slice) {
            JsonNode spec = slice.path("spec");
            JsonNode pool = spec.at("/pool/name");
            return isGpuDriver(spec)
                    ? new Slice(
                            spec.path("nodeName").asText().intern(),
                            spec.path("driver").asText() + "/" + pool.asText(),
                            spec.at("/pool/generation").asLong(),
                            spec.path("devices")
                                    .valueStream()
                                    .map(device -> DeviceRecord.of(id(spec, pool, device.path("name")), device))
                                    .toList())
                    : null;
        }
    }

    /** The part of its card that it is. */
    public double fraction() {
        return profile == null
                ? 1
                : Math.max(1, GpuResource.migUnits("mig-" + profile)) / GpuResource.MIG_UNITS_PER_CARD;
    }

    /** The same vendors have other drivers, as for the links between nodes. */
    static boolean isGpuDriver(JsonNode holder) {
        return holder.path("driver").asText().startsWith("gpu.");
    }

    static String id(JsonNode driverHolder, JsonNode pool, JsonNode name) {
        return (driverHolder.path("driver").asText() + "/" + pool.asText() + "/" + name.asText()).intern();
    }

    private static DeviceRecord of(String id, JsonNode device) {
        // v1beta1 has one more level.
        JsonNode attributes = (device.has("basic") ? device.path("basic") : device).path("attributes");
        boolean mig = attributes.at("/type/string").asText().equals("mig");
        return new DeviceRecord(
                id,
                attributes.at(mig ? "/parentUUID/string" : "/uuid/string").asText(id),
                mig ? attributes.at("/profile/string").asText("MIG").intern() : null,
                Attributes.shared(attributes.at("/productName/string")));
    }
}
