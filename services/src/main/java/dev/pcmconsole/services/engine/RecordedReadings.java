package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What another console has read, to be merged with what this one reads. */
public record RecordedReadings(List<Reading> readings, TenantAliases aliases, GpuHistory samples) {
    /** A reading of this console takes the place of the one with its name, since the order decides which source wins. */
    List<Reading> with(List<Reading> own) {
        Map<String, Reading> all = new LinkedHashMap<>();
        readings.forEach(reading -> all.put(reading.status().name(), reading));
        own.forEach(reading -> all.put(reading.status().name(), reading));
        return new ArrayList<>(all.values());
    }

    boolean isLoading() {
        return readings.stream().map(Reading::status).map(SourceStatus::state).anyMatch(SourceState.LOADING::equals);
    }
}
