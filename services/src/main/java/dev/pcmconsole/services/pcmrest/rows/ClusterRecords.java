package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.NotOffered;
import dev.pcmconsole.services.pcmrest.api.Pages;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;

/** Reads cluster records as the server sends them. They hold secrets, so none is kept beyond a call. */
public record ClusterRecords(RestApi api) {
    public List<JsonNode> all() throws SourceException {
        List<JsonNode> records = Pages.all(api, Route.CLUSTERS.with());
        records.forEach(this::rememberSecrets);
        return records;
    }

    /** The listed record, with whatever more the server tells when asked for this one alone. */
    public Optional<ObjectNode> whole(String id) throws SourceException {
        Optional<ObjectNode> listed = all().stream()
                .filter(record -> JsonFields.id(record, "id").equals(id))
                .map(ObjectNode.class::cast)
                .findFirst();
        if (listed.isPresent()) {
            JsonNode single = single(id);
            rememberSecrets(single);
            single.properties().stream()
                    .filter(field -> !isFilled(listed.get().path(field.getKey())))
                    .forEach(field -> listed.get().set(field.getKey(), field.getValue()));
        }
        return listed;
    }

    /** A server that hides a secret leaves it out, or sends stars. */
    public static boolean isFilled(JsonNode value) {
        return value.isContainerNode() || !value.asText("").matches("[*•\\s]*");
    }

    public void rememberSecrets(JsonNode record) {
        for (ClusterField field : ClusterField.values()) {
            if (field.secret() && isFilled(record.path(field.key()))) {
                api.secrets().remember(JsonFields.text(record, field.key()));
            }
        }
    }

    private JsonNode single(String id) throws SourceException {
        try {
            JsonNode record = api.read(Route.CLUSTER.query("id", id));
            return JsonFields.id(record, "id").equals(id)
                            && !record.path("code").isIntegralNumber()
                    ? record
                    : JsonFields.object();
        } catch (NotOffered absent) {
            return JsonFields.object();
        }
    }
}
