package dev.pcmconsole.services.tensorfusion;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.Worker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one round has read so far. */
record ReportDraft(
        String source,
        Map<String, GpuBuilder> cards,
        List<Worker> workers,
        List<Message> problems,
        Set<Message> notes) {
    ReportDraft(String source) {
        this(source, new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>(), new LinkedHashSet<>());
    }

    GpuBuilder card(String key) {
        return cards.computeIfAbsent(
                key,
                absent -> GpuBuilder.builder()
                        .key(key)
                        .exporter("TensorFusion")
                        .origins(List.of(new Origin(source, key))));
    }
}
