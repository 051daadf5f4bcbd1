package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import java.util.List;

/**
 * Replaces an algorithm's code on one cluster.
 *
 * @param replaces the code that the operator compared with; nothing is sent if the cluster has another by now
 */
public record UploadCode(CodeAddress address, String code, String replaces) implements Action {
    @Override
    public String id() {
        return "algorithm.upload";
    }

    @Override
    public Message title() {
        return Message.of("rest.action.upload");
    }

    @Override
    public List<Fact> details() {
        return List.of(
                new Fact("algorithm", address.algorithm()),
                new Fact("dataset", address.training().dataset()),
                new Fact("taskType", address.training().taskType()),
                new Fact("resourceType", address.training().resourceType()),
                new Fact("card", address.card()),
                new Fact("lines", Long.toString(code.lines().count())));
    }

    /** Leaves out the code, which may hold secrets. */
    @Override
    public String toString() {
        return "UploadCode" + details();
    }
}
