package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One physical card. A source leaves the participant out: the merge places it.
 *
 * @param key see {@link #keyOf}
 * @param pastXid the last error that the driver reported, where that was too long ago to be a fault
 * @param exporter what measured it, such as DCGM
 * @param provenance only for the figures that are estimates, or not from the first origin; see {@link #provenanceOf}
 * @param labels the scrape's labels, which a connection's selector is matched against
 * @param measuredAt when it last had a reading; a card whose exporter fell silent keeps this and loses its figures
 * @param heldSince when its task started; set by the merge
 * @param idleSince set by the merge for a card that has been held but idle for long enough
 */
@Buildable
public record Gpu(
        String key,
        @Nullable ParticipantRef participant,
        @Nullable String node,
        @Nullable Integer index,
        @Nullable String model,
        @Nullable Double utilizationPercent,
        @Nullable Long memoryUsedBytes,
        @Nullable Long memoryTotalBytes,
        @Nullable Double temperatureC,
        @Nullable Double powerWatts,
        @Nullable PcieTraffic pcie,
        List<GpuFault> faults,
        @Nullable Long pastXid,
        List<Throttle> throttles,
        List<GpuOwner> owners,
        List<GpuPartition> partitions,
        @Nullable GpuDevice device,
        @Nullable String pciAddress,
        @Nullable String driver,
        @Nullable String exporter,
        Map<GpuMetric, Provenance> provenance,
        Map<String, String> labels,
        @Nullable Instant measuredAt,
        @Nullable Instant heldSince,
        @Nullable Instant idleSince,
        List<Origin> origins)
        implements Row {
    public static final double IDLE_PERCENT = 5;
    public static final Duration IDLE_AFTER = Duration.ofMinutes(15);
    public static final double HOT_CELSIUS = 85;

    /** More than a driver or a desktop takes. */
    private static final long LEAST_OCCUPYING_BYTES = 2L << 30;

    /** Exporters spell one UUID in several ways. */
    public static String keyOf(String uuid) {
        String lower = Names.lower(uuid.strip());
        return lower.startsWith("gpu-") ? lower.substring(4) : lower;
    }

    @Override
    public String name() {
        return node == null || index == null ? key : node + " · GPU " + index;
    }

    public boolean measured() {
        return utilizationPercent != null || memoryUsedBytes != null || temperatureC != null || powerWatts != null;
    }

    /** Whether so much of its memory is taken that somebody must hold it, named or not. */
    public boolean occupied() {
        return memoryUsedBytes != null && occupiedAt((double) memoryUsedBytes);
    }

    boolean occupiedAt(double usedBytes) {
        return memoryTotalBytes != null && usedBytes >= Math.max(LEAST_OCCUPYING_BYTES, memoryTotalBytes / 4);
    }

    /** Its owners, or one without a name for a card that is occupied by nobody known. */
    public List<GpuOwner> holders() {
        return owners.isEmpty() && occupied() ? List.of(GpuOwner.UNNAMED) : owners;
    }

    public boolean hot() {
        return temperatureC != null && temperatureC >= HOT_CELSIUS;
    }

    public Provenance provenanceOf(GpuMetric metric) {
        Provenance own = provenance.get(metric);
        return own == null ? new Provenance(origins.get(0).source(), exporter, false) : own;
    }

    public boolean estimated(GpuMetric metric) {
        Provenance own = provenance.get(metric);
        return own != null && own.estimated();
    }

    public GpuState state() {
        if (!faults.isEmpty()) {
            return GpuState.FAULT;
        }
        if (idleSince != null) {
            return GpuState.IDLE;
        }
        if (utilizationPercent == null) {
            return GpuState.NO_DATA;
        }
        return holders().isEmpty() && utilizationPercent < IDLE_PERCENT ? GpuState.FREE : GpuState.BUSY;
    }

    public List<String> tenants() {
        return owners.stream()
                .map(GpuOwner::tenant)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The mean load of those cards that have one. */
    public static @Nullable Double meanLoad(Collection<Gpu> cards) {
        OptionalDouble mean = cards.stream()
                .map(Gpu::utilizationPercent)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average();
        return mean.isPresent() ? mean.getAsDouble() : null;
    }

    /** Whether it is another card of the same machine. */
    public boolean sharesNodeWith(Gpu other) {
        return !key.equals(other.key)
                && node != null
                && node.equals(other.node)
                && Objects.equals(participant, other.participant);
    }
}
