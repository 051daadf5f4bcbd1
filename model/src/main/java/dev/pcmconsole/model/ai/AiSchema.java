package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The fields by which AI clusters are compared. */
public final class AiSchema {
    public static final Schema<Participant> CLUSTERS = new SchemaBuilder<Participant>()
            .text("name", Participant::name)
            .choice("state", ParticipantState.class, Participant::state)
            .text("adapter", row -> cluster(row).adapter().name())
            .many("model", row -> cluster(row).models())
            .count("cards", row -> cards(row).free())
            .count("cpus", row -> cluster(row).pool(Usage.Kind.CPU).free())
            .number(
                    "memory",
                    Unit.BYTES,
                    row -> cluster(row).pool(Usage.Kind.MEMORY).free())
            .number(
                    "storage",
                    Unit.BYTES,
                    row -> cluster(row).pool(Usage.Kind.STORAGE).free())
            .count("rate", row -> cluster(row).rate().map(Amount::value).orElse(null))
            .count(
                    "balance",
                    row -> Optional.ofNullable(cluster(row).balance())
                            .map(Amount::value)
                            .orElse(null))
            .buildApart("ai");

    private AiSchema() {}

    public static List<Participant> clustersOf(Fleet fleet) {
        return fleet.participants().stream()
                .filter(row -> row.cluster() != null && cluster(row).isAi())
                .toList();
    }

    /** What the cluster reports, or else the participant's own figure, such as the cards that metrics show. */
    public static Pool cards(Participant row) {
        return cluster(row).pool(Usage.Kind.CARD).orElse(row.gpus());
    }

    /** For a row that is known to be a cluster. */
    public static Cluster cluster(Participant row) {
        return Objects.requireNonNull(row.cluster());
    }
}
