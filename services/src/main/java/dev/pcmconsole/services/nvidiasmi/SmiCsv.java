package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.Throttle;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Skipped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the output of {@code --query-gpu} by its header. */
final class SmiCsv {
    static final List<String> FIELDS = List.of(
            "index", "uuid", "name", "utilization.gpu", "memory.used", "memory.total", "temperature.gpu", "power.draw");

    private static final String UNKNOWN_ERROR = "[Unknown Error]";
    private static final String ECC = "ecc.errors.uncorrected.volatile.total";
    private static final List<String> REASONS =
            List.of("clocks_event_reasons.active", "clocks_throttle_reasons.active");
    private static final List<String> DRIVER = List.of("kmd_version", "driver_version");

    /** One unknown field fails the whole call. Of each list, the first that the program knows is asked for. */
    static final List<List<String>> OPTIONAL = Stream.concat(
                    Stream.of(List.of("pci.bus_id"), DRIVER, REASONS, List.of(ECC)),
                    SmiFaults.FLAGS.stream().map(flag -> List.of(flag.field())))
            .toList();

    /** A card that has fallen off the bus gets this line in place of a row. It is named by index, PCI address or both. */
    private static final Pattern LOST = Pattern.compile(
            "(?i)Unable to determine the device handle for GPU ?(?:(\\d{1,3}):(?: |$))?(\\p{XDigit}{4,8}:\\p{XDigit}{2}:\\p{XDigit}{2}\\.\\d)?");

    private SmiCsv() {}

    /** A card with no usable UUID has an empty key. A line that is not a row is reported as skipped. */
    static List<GpuBuilder> cards(String output, Skipped skipped) {
        List<GpuBuilder> cards = new ArrayList<>();
        List<String> header = List.of();
        for (String line : output.lines().filter(text -> !text.isBlank()).toList()) {
            List<String> cells = cells(line);
            if (cells.contains("uuid")) {
                header = header(cells);
            } else if (cells.size() == header.size()) {
                Map<String, String> row = new HashMap<>();
                header.forEach(field -> row.put(field, cells.get(row.size())));
                cards.add(card(row, cards.size()));
            } else {
                skipped.add(Masking.excerpt(line));
                lost(line).ifPresent(cards::add);
            }
        }
        return cards;
    }

    static List<String> cells(String line) {
        return Arrays.stream(line.split(", ", -1)).map(String::strip).toList();
    }

    /** The fields' names, without their units. */
    static List<String> header(List<String> cells) {
        return cells.stream().map(cell -> cell.replaceFirst(" \\[.*", "")).toList();
    }

    private static Optional<GpuBuilder> lost(String line) {
        Matcher named = LOST.matcher(line);
        if (!named.find() || (named.group(1) == null && named.group(2) == null)) {
            return Optional.empty();
        }
        return Optional.of(GpuBuilder.builder()
                .key("")
                .index(named.group(1) == null ? null : Integer.valueOf(named.group(1)))
                .pciAddress(named.group(2))
                .faults(List.of(new GpuFault(GpuFault.Kind.MISSING, null))));
    }

    private static GpuBuilder card(Map<String, String> row, int position) {
        String uuid = SmiValues.text(row.get("uuid"));
        Double number = SmiValues.number(row.get("index"), 10_000);
        int index = number == null ? position : number.intValue();
        List<GpuFault> faults = new ArrayList<>(SmiFaults.of(flag -> row.get(flag.field())));
        Double errors = SmiValues.number(row.get(ECC), 1e9);
        if (errors != null && errors > 0) {
            faults.add(new GpuFault(GpuFault.Kind.ECC, errors.longValue()));
        }
        if (row.containsValue("[GPU requires reset]")) {
            faults.add(new GpuFault(GpuFault.Kind.NEEDS_RESET, null));
        }
        if (row.containsValue("[GPU is lost]")) {
            faults.add(new GpuFault(GpuFault.Kind.MISSING, null));
        }
        // One sensor may fail alone. A card that can give neither of these is not working.
        if (UNKNOWN_ERROR.equals(row.get("temperature.gpu")) && UNKNOWN_ERROR.equals(row.get("power.draw"))) {
            faults.add(new GpuFault(GpuFault.Kind.UNHEALTHY, null));
        }
        return GpuBuilder.builder()
                .key(uuid != null && Gpu.identifies(uuid) ? Gpu.keyOf(uuid) : "")
                .index(index)
                .model(SmiValues.text(row.get("name")))
                .utilizationPercent(SmiValues.number(row.get("utilization.gpu"), 100))
                .memoryUsedBytes(SmiValues.bytes(row.get("memory.used")))
                .memoryTotalBytes(SmiValues.bytes(row.get("memory.total")))
                .temperatureC(SmiValues.number(row.get("temperature.gpu"), 200))
                .powerWatts(SmiValues.number(row.get("power.draw"), 10_000))
                .pciAddress(SmiValues.text(row.get("pci.bus_id")))
                .driver(first(row, DRIVER))
                .throttles(throttles(first(row, REASONS)))
                .faults(faults);
    }

    private static @Nullable String first(Map<String, String> row, List<String> fields) {
        return fields.stream()
                .map(field -> SmiValues.text(row.get(field)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static List<Throttle> throttles(@Nullable String mask) {
        return mask != null && mask.matches("0x\\p{XDigit}{1,16}")
                ? Throttle.ofNvidiaMask(Long.parseUnsignedLong(mask.substring(2), 16))
                : List.of();
    }
}
