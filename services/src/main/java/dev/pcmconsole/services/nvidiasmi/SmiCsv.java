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
import org.jspecify.annotations.Nullable;

/** Reads the output of {@code --query-gpu} by its header. */
final class SmiCsv {
    static final List<String> FIELDS = List.of(
            "index", "uuid", "name", "utilization.gpu", "memory.used", "memory.total", "temperature.gpu", "power.draw");

    private static final String ECC = "ecc.errors.uncorrected.volatile.total";
    private static final List<String> REASONS =
            List.of("clocks_event_reasons.active", "clocks_throttle_reasons.active");
    private static final List<String> DRIVER = List.of("kmd_version", "driver_version");

    /** One unknown field fails the whole call. Of each list, the first that the program knows is asked for. */
    static final List<List<String>> OPTIONAL = List.of(List.of("pci.bus_id"), DRIVER, REASONS, List.of(ECC));

    private static final long POWER_BITS = 0x04 | 0x80;
    private static final long THERMAL_BITS = 0x20 | 0x40;
    private static final long HARDWARE_BIT = 0x08;

    private SmiCsv() {}

    /** A line that is not a card, such as a complaint about one that is lost, is skipped. */
    static List<GpuBuilder> cards(String output, String keyPrefix, Skipped skipped) {
        List<GpuBuilder> cards = new ArrayList<>();
        List<String> header = List.of();
        for (String line : output.lines().filter(text -> !text.isBlank()).toList()) {
            List<String> cells =
                    Arrays.stream(line.split(", ", -1)).map(String::strip).toList();
            if (cells.contains("uuid")) {
                header = cells.stream()
                        .map(cell -> cell.replaceFirst(" \\[.*", ""))
                        .toList();
            } else if (cells.size() == header.size()) {
                Map<String, String> row = new HashMap<>();
                header.forEach(field -> row.put(field, cells.get(row.size())));
                cards.add(card(row, keyPrefix, cards.size()));
            } else {
                skipped.add(Masking.excerpt(line));
            }
        }
        return cards;
    }

    private static GpuBuilder card(Map<String, String> row, String keyPrefix, int position) {
        String uuid = SmiValues.text(row.get("uuid"));
        Double number = SmiValues.number(row.get("index"), 10_000);
        int index = number == null ? position : number.intValue();
        List<GpuFault> faults = new ArrayList<>();
        Double errors = SmiValues.number(row.get(ECC), 1e9);
        if (errors != null && errors > 0) {
            faults.add(new GpuFault(GpuFault.Kind.ECC, errors.longValue()));
        }
        if (row.containsValue("[GPU requires reset]")) {
            faults.add(new GpuFault(GpuFault.Kind.NEEDS_RESET, null));
        }
        return GpuBuilder.builder()
                .key(uuid == null ? keyPrefix + index : Gpu.keyOf(uuid))
                .index(index)
                .model(SmiValues.text(row.get("name")))
                .utilizationPercent(SmiValues.number(row.get("utilization.gpu"), 100))
                .memoryUsedBytes(bytes(row.get("memory.used")))
                .memoryTotalBytes(bytes(row.get("memory.total")))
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

    /** The other bits say that the card is at rest, or that somebody set its clocks. */
    private static List<Throttle> throttles(@Nullable String mask) {
        long bits =
                mask != null && mask.matches("0x\\p{XDigit}{1,16}") ? Long.parseUnsignedLong(mask.substring(2), 16) : 0;
        return Arrays.stream(Throttle.values())
                .filter(throttle -> 0
                        != (bits
                                & switch (throttle) {
                                    case POWER -> POWER_BITS;
                                    case THERMAL -> THERMAL_BITS;
                                    case HARDWARE -> HARDWARE_BIT;
                                }))
                .toList();
    }

    private static @Nullable Long bytes(@Nullable String cell) {
        Double mebibytes = SmiValues.number(cell, 1e7);
        return mebibytes == null ? null : Math.round(mebibytes * (1 << 20));
    }
}
