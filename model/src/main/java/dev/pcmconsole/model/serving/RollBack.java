package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a Deployment the pod template of one of its earlier revisions.
 *
 * @param ref the ReplicaSet that holds that template; opaque to all but the source
 * @param shownAgainst a digest of the template that {@code changes} start from
 * @param cause why the revision was made, if its maker said so
 * @param changes what the rollback would change; none where the templates are equal
 */
public record RollBack(
        long revision,
        String ref,
        String shownAgainst,
        @Nullable Instant created,
        @Nullable String cause,
        List<Change> changes)
        implements Action {

    /** One field of the template. A value is null where the field is absent, and masked where it may be a secret. */
    public record Change(
            String field, @Nullable String now, @Nullable String after) {}

    @Override
    public String id() {
        return "serving.rollBack";
    }

    @Override
    public Message title() {
        return Message.of("kubeaction.rollBack.title");
    }

    @Override
    public List<Fact> details() {
        return List.of(new Fact("revision", String.valueOf(revision)));
    }
}
