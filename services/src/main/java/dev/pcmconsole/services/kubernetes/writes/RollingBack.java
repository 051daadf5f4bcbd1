package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.RollBack;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Listing;
import dev.pcmconsole.services.kubernetes.api.OwnerChain;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.Attributes;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import okio.ByteString;

/** Puts an earlier pod template back into a Deployment. Its history is the ReplicaSets that it owns. */
final class RollingBack extends PatchWrite<RollBack> {
    private static final String TEMPLATE = "/spec/template";
    private static final String REVISION = "/metadata/annotations/deployment.kubernetes.io~1revision";
    private static final String CAUSE = "/metadata/annotations/kubernetes.io~1change-cause";

    private final ApiServer server;
    private final UnaryOperator<String> redactor;

    RollingBack(ApiServer server, UnaryOperator<String> redactor) {
        super(RollBack.class, server);
        this.server = server;
        this.redactor = redactor;
    }

    @Override
    public boolean fits(Origin origin) {
        return Ref.of(origin).kind() == ApiKind.DEPLOYMENT;
    }

    @Override
    public Optional<Message> warning(Target target) {
        return spareGpuWarning(target);
    }

    @Override
    public List<Right> needs(Target target) {
        Ref deployment = Ref.of(target.origin());
        return List.of(
                Right.to("patch", deployment),
                Right.to("list", ApiKind.REPLICA_SET, deployment.namespace()),
                Right.to("get", ApiKind.REPLICA_SET, deployment.namespace()));
    }

    List<RollBack> choices(Target target) throws SourceException {
        Ref ref = Ref.of(target.origin());
        JsonNode deployment = server.require(ref);
        refuseIfHeld(deployment);
        JsonNode now = deployment.at(TEMPLATE);
        List<RollBack> choices = Listing.ownedBy(
                        server, ApiKind.REPLICA_SET, ref, Map.of("labelSelector", Listing.selectorOf(deployment)))
                .stream()
                .filter(set -> !templateOf(set).equals(now))
                .map(set -> new RollBack(
                        set.at(REVISION).asLong(),
                        Ref.of(ApiKind.REPLICA_SET, set).text(),
                        digest(now),
                        Attributes.time(set.at("/metadata/creationTimestamp")),
                        set.at(CAUSE).isTextual()
                                ? Masking.excerpt(redactor.apply(set.at(CAUSE).asText()))
                                : null,
                        TemplateDifference.between(now, templateOf(set), redactor)))
                .sorted(Comparator.comparingLong(RollBack::revision).reversed())
                .toList();
        if (choices.isEmpty()) {
            throw SourceException.error(Message.of("kubeaction.rollBack.noHistory"));
        }
        return choices;
    }

    /** The whole template is replaced. Merging would keep the fields that only the newer one has. */
    @Override
    Message fill(RollBack action, ApiKind kind, Patch patch) throws SourceException {
        JsonNode set = server.require(Ref.parse(action.ref()));
        JsonNode now = patch.object().at(TEMPLATE);
        if (!now.equals(templateOf(set))) {
            refuseIfHeld(patch.object());
            if (!digest(now).equals(action.shownAgainst())) {
                throw SourceException.error(Message.of("kubeaction.rollBack.changed"));
            }
            patch.expect("/metadata/generation").set(TEMPLATE, templateOf(set));
            // The controller copies this onto the revision, which would then bear the newer one's cause.
            if (set.at(CAUSE).isTextual()) {
                patch.set(CAUSE, set.at(CAUSE));
            } else {
                patch.remove(CAUSE);
            }
        }
        return Message.of("kubeaction.rollBack.done", String.valueOf(action.revision()));
    }

    private static void refuseIfHeld(JsonNode deployment) throws SourceException {
        JsonNode controller = OwnerChain.referenceOf(deployment);
        if (!controller.isMissingNode()) {
            throw SourceException.error(Message.of(
                    "kubernetes.operatorOwned", controller.path("kind").asText()));
        }
        if (deployment.at("/spec/paused").asBoolean()) {
            throw SourceException.error(Message.of("kubeaction.rollBack.paused"));
        }
    }

    private static JsonNode templateOf(JsonNode replicaSet) {
        JsonNode template = replicaSet.at(TEMPLATE).deepCopy();
        if (template.at("/metadata/labels") instanceof ObjectNode labels) {
            labels.remove("pod-template-hash");
        }
        return template;
    }

    private static String digest(JsonNode template) {
        return ByteString.encodeUtf8(template.toString()).sha256().hex();
    }
}
