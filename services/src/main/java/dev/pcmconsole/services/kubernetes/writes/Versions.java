package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks the server which versions of a service there are now. */
final class Versions {
    private Versions() {}

    static Set<String> of(ApiServer server, Ref root, ServingJob job) throws SourceException {
        return labelled(server, root.kind(), root, job).stream()
                .map(object -> object.at("/metadata/labels/servingVersion").asText())
                .collect(Collectors.toSet());
    }

    /** The objects of a kind that carry the job's name and type, in any version. */
    static List<JsonNode> labelled(ApiServer server, ApiKind kind, Ref root, ServingJob job) throws SourceException {
        String selector =
                "servingName=" + job.name() + ",servingType=" + job.type().label();
        return KubernetesReads.items(
                        server.tree(server.path(kind, root.namespace()), Map.of("labelSelector", selector)))
                .valueStream()
                .toList();
    }
}
