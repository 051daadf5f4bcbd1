package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.ai.UploadCode;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.Catalog;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;

/** Uploads an algorithm's code, unless somebody has changed it since the operator compared. */
record UploadAlgorithm(Coordinator coordinator) implements Capability<UploadCode> {
    @Override
    public Class<UploadCode> type() {
        return UploadCode.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return coordinator.unlessCluster(target);
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(Message.of("rest.code.replaces"));
    }

    @Override
    public Result send(UploadCode upload, Target target) throws SourceException {
        if (!upload.address().clusterId().equals(target.origin().ref())) {
            throw new IllegalArgumentException("The code is not that of the confirmed cluster");
        }
        if (!coordinator.catalog().code(upload.address()).equals(upload.replaces())) {
            throw SourceException.error(Message.of("rest.code.changed"));
        }
        ObjectNode body = JsonFields.object();
        Catalog.fields(upload.address()).forEach(body::put);
        coordinator.api().write(Route.UPLOAD_CODE.body(body.put("code", upload.code())));
        return Result.done(Message.of("rest.code.uploaded"));
    }

    @Override
    public Optional<Result> check(UploadCode upload, Target target, Instant sent) throws SourceException {
        String code = coordinator.catalog().code(upload.address());
        boolean ours = code.equals(upload.code());
        return ours || code.equals(upload.replaces())
                ? coordinator.verdict(ours, sent, Message.of("rest.code.uploaded"))
                : Optional.empty();
    }
}
