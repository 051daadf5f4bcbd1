package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.NotOffered;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.rows.ClusterRecords;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.pcmrest.rows.QueueAssets;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The full records behind rows, with their secrets masked. */
record RestRecords(Coordinator coordinator, QueueAssets queues) {
    static final Set<RowKind> KINDS = Set.of(RowKind.PARTICIPANTS, RowKind.QUEUES, RowKind.TASKS, RowKind.SERVING);

    List<Fact> of(RowKind kind, String ref) throws SourceException {
        Optional<? extends JsonNode> record = switch (kind) {
            case PARTICIPANTS -> new ClusterRecords(coordinator.api()).whole(ref);
            case QUEUES -> queues.record(ref);
            case SERVING -> coordinator.instances().record(ref);
            case TASKS -> task(ref);
            default -> Optional.empty();
        };
        return Json.facts(record.orElseThrow(() -> SourceException.error(Message.of("rest.gone")))).stream()
                .map(fact -> new Fact(fact.name(), coordinator.api().secrets().text(fact.value())))
                .toList();
    }

    private Optional<ObjectNode> task(String id) throws SourceException {
        ListedTask task = coordinator.taskList().task(id).orElse(null);
        if (task == null) {
            return Optional.empty();
        }
        ObjectNode record = JsonFields.object();
        coordinator.taskList().recordsNamed(task.name()).stream()
                .filter(listed -> JsonFields.id(listed, "id").equals(id))
                .forEach(listed -> listed.properties().forEach(field -> record.set(field.getKey(), field.getValue())));
        try {
            coordinator
                    .details()
                    .record(id, task.name())
                    .properties()
                    .forEach(field -> record.putIfAbsent(field.getKey(), field.getValue()));
        } catch (NotOffered | Refused noDetails) {
            // The list's fields are then all that there is.
        }
        // A manifest or a script holds environment values in any shape.
        if (!JsonFields.text(record, "yamlString").isEmpty()) {
            record.put("yamlString", Masking.MASK);
        }
        return record.isEmpty() ? Optional.empty() : Optional.of(record);
    }
}
