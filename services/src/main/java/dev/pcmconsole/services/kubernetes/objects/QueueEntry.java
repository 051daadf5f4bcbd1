package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.secret.Masking;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work as its queue sees it: what is kept of a Workload of Kueue or a PodGroup of Volcano.
 *
 * @param owners all of its owner references, since for groups of pods Kueue marks none as the controller
 * @param queue Volcano's queue, or the ClusterQueue that has reserved quota for it
 * @param localQueue the LocalQueue that it was submitted to
 * @param reason why it does not run, in the queue's words
 * @param tooLarge Kueue says that it asks for more than its queue could ever give
 * @param quotaInUse Kueue says that others have the quota that it needs
 * @param leastCards the cards without which Volcano does not start it
 */
public record QueueEntry(
        Ref ref,
        List<Owner> owners,
        @Nullable String queue,
        @Nullable String localQueue,
        Stage stage,
        @Nullable String reason,
        boolean tooLarge,
        boolean quotaInUse,
        double leastCards,
        @Nullable Long priority) {

    private static final Pattern LACK =
            Pattern.compile("insufficient (unused )?quota for \\S{1,320} in flavor ([^,;\\s]+)");

    public enum Stage {
        INACTIVE,
        WAITING,
        /** Kueue has reserved its quota, and waits for its admission checks. */
        CHECKING,
        /** Volcano's queue has let it in, and not all of its gang can be placed. */
        UNPLACED,
        ADMITTED,
        FINISHED
    }

    public static QueueEntry workload(JsonNode workload) {
        JsonNode reserved = Attributes.condition(workload, "QuotaReserved");
        JsonNode evicted = Attributes.firstTrue(workload, "Evicted");
        Stage stage;
        String reason = null;
        if (Attributes.is(Attributes.condition(workload, "Finished"), "True")) {
            stage = Stage.FINISHED;
        } else if (!workload.at("/spec/active").asBoolean(true)) {
            stage = Stage.INACTIVE;
            reason = Attributes.words(evicted);
        } else if (Attributes.is(Attributes.condition(workload, "Admitted"), "True")) {
            stage = Stage.ADMITTED;
        } else if (Attributes.is(reserved, "True")) {
            stage = Stage.CHECKING;
            reason = checks(workload.at("/status/admissionChecks"));
        } else {
            stage = Stage.WAITING;
            String lost = Attributes.reasonAndWords(evicted);
            reason = Names.blankToNull(Stream.of(Attributes.words(reserved), lost)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("; ")));
        }
        JsonNode priority = workload.at("/spec/priority");
        return new QueueEntry(
                Ref.of(ApiKind.KUEUE_WORKLOAD, workload),
                owners(workload),
                Attributes.shared(workload.at("/status/admission/clusterQueue")),
                Attributes.shared(workload.at("/spec/queueName")),
                stage,
                reason,
                stage == Stage.WAITING && tooLarge(reserved.path("message").asText()),
                reserved.path("message").asText().contains("insufficient unused quota"),
                0,
                priority.isNumber() ? priority.asLong() : null);
    }

    public static QueueEntry podGroup(JsonNode group) {
        Stage stage = switch (group.at("/status/phase").asText()) {
            case "Running" -> Stage.ADMITTED;
            case "Completed" -> Stage.FINISHED;
            case "Inqueue", "Unknown" -> Stage.UNPLACED;
            default -> Stage.WAITING;
        };
        // The condition stays true after the group has started.
        boolean waits = stage == Stage.WAITING || stage == Stage.UNPLACED;
        return new QueueEntry(
                Ref.of(ApiKind.POD_GROUP, group),
                owners(group),
                group.at("/spec/queue").asText("default").intern(),
                null,
                stage,
                waits ? Attributes.words(Attributes.firstTrue(group, "Unschedulable")) : null,
                false,
                false,
                Amounts.of(group.at("/spec/minResources")).gpus(),
                null);
    }

    public boolean waits() {
        return stage == Stage.WAITING || stage == Stage.CHECKING || stage == Stage.UNPLACED;
    }

    /** Kueue's message has a part for each flavor. One whose quota is only in use for now would do later. */
    private static boolean tooLarge(String message) {
        Map<String, Boolean> onlyInUse = new HashMap<>();
        LACK.matcher(message)
                .results()
                .forEach(lack -> onlyInUse.merge(lack.group(2), lack.group(1) != null, Boolean::logicalAnd));
        return message.contains("unavailable in ClusterQueue")
                || (message.contains("> maximum capacity") && !onlyInUse.containsValue(true));
    }

    private static @Nullable String checks(JsonNode checks) {
        return Names.blankToNull(Masking.excerpt(checks.valueStream()
                .filter(check -> !check.path("state").asText().equals("Ready"))
                .map(check -> (check.path("name").asText() + ": "
                                + check.path("state").asText() + " "
                                + check.path("message").asText())
                        .strip())
                .collect(Collectors.joining("; "))));
    }

    private static List<Owner> owners(JsonNode object) {
        return object.at("/metadata/ownerReferences")
                .valueStream()
                .map(reference -> Owner.of(object, reference))
                .toList();
    }
}
