package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.SourceException;
import java.util.Optional;

/** Volcano has no field by which to abort a job or close a queue. It reads a Command object, and then deletes it. */
final class VolcanoCommand {
    private VolcanoCommand() {}

    static Right right(Ref target) {
        return Right.to("create", ApiKind.VOLCANO_COMMAND, namespaceFor(target));
    }

    /** Success means only that the command is stored. */
    static void send(ApiServer server, Ref target, String action) throws SourceException {
        ObjectNode reference = Json.MAPPER
                .createObjectNode()
                .put("apiVersion", server.apiVersion(target.kind()))
                .put("kind", target.kind().title())
                .put("name", target.name())
                .put("uid", target.uid());
        ObjectNode command = Json.MAPPER
                .createObjectNode()
                .put("apiVersion", server.apiVersion(ApiKind.VOLCANO_COMMAND))
                .put("kind", ApiKind.VOLCANO_COMMAND.title())
                .put("action", action)
                .set("target", reference);
        command.putObject("metadata")
                .put("generateName", target.name() + "-" + Names.lower(action) + "-")
                .putArray("ownerReferences")
                .add(reference);
        server.write("POST", server.path(ApiKind.VOLCANO_COMMAND, namespaceFor(target)), ApiServer.JSON, command);
    }

    /** A target that does not show the change proves nothing, since Volcano may not have read the command yet. */
    static Optional<Result> verdict(boolean shown) {
        return shown ? Optional.of(PatchWrite.verdict(true)) : Optional.empty();
    }

    private static String namespaceFor(Ref target) {
        return target.namespace().isEmpty() ? "default" : target.namespace();
    }
}
