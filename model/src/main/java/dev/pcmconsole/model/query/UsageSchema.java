package dev.pcmconsole.model.query;

import dev.pcmconsole.model.usage.Basis;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.model.usage.UsageRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a sum of hours. */
public final class UsageSchema {
    private static final Schema<UsageRow> ALL = new SchemaBuilder<UsageRow>()
            .participant()
            .text("tenant", row -> row.party().tenant())
            .text("user", row -> row.party().user())
            .count("gpuHours", row -> rounded(row.gpus().known()))
            .flag("gpuHoursAtLeast", row -> row.gpus().atLeast() && row.gpus().known() != null)
            .count("cpuHours", row -> rounded(row.cpus().known()))
            .flag("cpuHoursAtLeast", row -> row.cpus().atLeast() && row.cpus().known() != null)
            .choice("basis", Basis.class, UsageRow::basis)
            .count("measuredGpuHours", row -> rounded(row.gpus().measured()))
            .count("usedGpuHours", row -> rounded(row.gpus().knownUsed()))
            .number("gpuLoadPercent", Unit.PERCENT, row -> row.gpus().usedPercent())
            .count("measuredCpuHours", row -> rounded(row.cpus().measured()))
            .count("usedCpuHours", row -> rounded(row.cpus().knownUsed()))
            .number("cpuEfficiencyPercent", Unit.PERCENT, row -> row.cpus().usedPercent())
            .time("from", row -> row.period().from())
            .time("to", row -> row.period().to())
            .buildApart("hours");

    private UsageSchema() {}

    /** The fields are the same for each breakdown, and a terminal shows those that tell its rows apart. */
    public static Schema<UsageRow> of(Breakdown breakdown) {
        String names = switch (breakdown) {
            case BOTH -> "participant tenant";
            case TENANT -> "tenant";
            case USER -> "participant tenant user";
            case PARTICIPANT -> "participant";
        };
        List<String> brief =
                List.of((names + " gpuHours gpuLoadPercent cpuHours cpuEfficiencyPercent basis").split(" "));
        return new Schema<>(ALL.name(), null, ALL.rows(), ALL.fields(), brief, ALL.rules());
    }

    /** To well under a second, which drops the noise of long sums. */
    private static @Nullable Double rounded(@Nullable Double hours) {
        return hours == null ? null : Math.round(hours * 1e6) / 1e6;
    }
}
