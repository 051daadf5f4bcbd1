package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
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
 * @param heldSince when its task or its first process started; set by the merge
 * @param idleSince set by the merge for a card that has been held but idle for long enough
 * @param processes those that its source lists; an empty list does not prove that there is none
 * @param minorNumber the N of its device file {@code /dev/nvidiaN}, which need not be its index
 * @param baselineBytes the most memory that its source reports as used when no process is on it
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
        List<Origin> origins,
        List<GpuProcess> processes,
        @Nullable Integer minorNumber,
        @Nullable Long baselineBytes)
        implements Row {
    public static final double IDLE_PERCENT = 5;
    public static final Duration IDLE_AFTER = Duration.ofMinutes(15);
    public static final double HOT_CELSIUS = 85;

    /** The baseline where the driver's own reserve is not counted as used. An empty MIG instance takes a few MiB. */
    public static final long SMALL_BASELINE_BYTES = 256L << 20;

    /** For a source that states no baseline, and may count the driver's own reserve as used. */
    private static final long DEFAULT_BASELINE_BYTES = 1L << 30;

    /** More than a desktop takes, so that a workstation's card is not ranked as wasted. */
    private static final long LEAST_WASTED_BYTES = 2L << 30;

    private static final Pattern PLACEHOLDER_UUID =
            Pattern.compile("[0x\\W_]*|[f\\W]{8,}|-1|\\[.*|n/?a|none|null|unknown|not supported");

    public Gpu(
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
            List<Origin> origins) {
        this(
                key,
                participant,
                node,
                index,
                model,
                utilizationPercent,
                memoryUsedBytes,
                memoryTotalBytes,
                temperatureC,
                powerWatts,
                pcie,
                faults,
                pastXid,
                throttles,
                owners,
                partitions,
                device,
                pciAddress,
                driver,
                exporter,
                provenance,
                labels,
                measuredAt,
                heldSince,
                idleSince,
                origins,
                List.of(),
                null,
                null);
    }

    /** Exporters spell one UUID in several ways. */
    public static String keyOf(String uuid) {
        String lower = Names.lower(uuid.strip());
        return lower.startsWith("gpu-") ? lower.substring(4) : lower;
    }

    /** The key of a card that has no usable UUID. {@code place} tells it from the other cards of its node. */
    public static String keyAt(String source, String node, Object place) {
        return source + "/" + node + "/" + place;
    }

    /** Whether a UUID names one card. Virtual machines and failing drivers give all zeros, or a word, for many. */
    public static boolean identifies(String uuid) {
        return !PLACEHOLDER_UUID.matcher(keyOf(uuid)).matches();
    }

    @Override
    public String name() {
        return node == null || index == null ? key : node + " · GPU " + index;
    }

    public boolean measured() {
        return utilizationPercent != null || memoryUsedBytes != null || temperatureC != null || powerWatts != null;
    }

    /** Whether a process is on it: one is listed, or more memory is used than an empty card would show. */
    public boolean occupied() {
        return !processes.isEmpty() || (memoryUsedBytes != null && memoryUsedBytes > baseline());
    }

    /** Whether this much used memory makes it count as idle when it does no work, though no owner is known. */
    boolean wastes(double usedBytes) {
        return usedBytes >= LEAST_WASTED_BYTES && usedBytes > baseline();
    }

    private long baseline() {
        return Objects.requireNonNullElse(baselineBytes, DEFAULT_BASELINE_BYTES);
    }

    /** Its owners, else the users of its processes, else one without a name if it is occupied. */
    public List<GpuOwner> holders() {
        List<GpuOwner> named = namedHolders();
        return named.isEmpty() && occupied() ? List.of(GpuOwner.UNNAMED) : named;
    }

    /** Its owners, else the users of its processes. */
    public List<GpuOwner> namedHolders() {
        if (!owners.isEmpty() || processes.isEmpty()) {
            return owners;
        }
        return mainProcesses().stream()
                .map(GpuProcess::user)
                .filter(Objects::nonNull)
                .distinct()
                .map(GpuOwner::ofUser)
                .toList();
    }

    /** When the first of the processes that hold it began, if that is known of all of them. */
    public @Nullable Instant occupiedSince() {
        List<GpuProcess> main = mainProcesses();
        List<Instant> starts =
                main.stream().map(GpuProcess::started).filter(Objects::nonNull).toList();
        return starts.isEmpty() || starts.size() < main.size() ? null : Collections.min(starts);
    }

    /** A display server takes a few MiB of every card, and does not hold one on which somebody else works. */
    private List<GpuProcess> mainProcesses() {
        List<GpuProcess> large = processes.stream()
                .filter(process -> process.memoryBytes() == null || process.memoryBytes() > SMALL_BASELINE_BYTES)
                .toList();
        return large.isEmpty() ? processes : large;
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
        if (owners.size() <= 1) {
            String tenant = owners.isEmpty() ? null : owners.get(0).tenant();
            return tenant == null ? List.of() : List.of(tenant);
        }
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
