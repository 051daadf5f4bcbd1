package dev.pcmconsole.model.usage;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.event.Span;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One party's hours in a period.
 *
 * @param gpusByStep the GPU-hours in each step of the report, and {@code cpusByStep} the core-hours
 */
public record UsageRow(
        Span period, Party party, Basis basis, Hours gpus, Hours cpus, List<Double> gpusByStep, List<Double> cpusByStep)
        implements Row {
    @Override
    public String key() {
        ParticipantRef place = participant();
        return (place == null ? "" : place.key()) + "\n" + Objects.toString(party.tenant(), "") + "\n"
                + Objects.toString(party.user(), "");
    }

    @Override
    public String name() {
        return Stream.of(party.user(), party.tenant(), participantName())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return party.participant();
    }

    @Override
    public List<Origin> origins() {
        return List.of();
    }

    UsageRow of(Party wider, boolean lower) {
        return new UsageRow(
                period, wider, basis, gpus.asLowerBound(lower), cpus.asLowerBound(lower), gpusByStep, cpusByStep);
    }

    UsageRow plus(UsageRow other) {
        return new UsageRow(
                period,
                party,
                basis == other.basis ? basis : Basis.MIXED,
                gpus.plus(other.gpus),
                cpus.plus(other.cpus),
                sum(gpusByStep, other.gpusByStep),
                sum(cpusByStep, other.cpusByStep));
    }

    private static List<Double> sum(List<Double> some, List<Double> more) {
        return IntStream.range(0, some.size())
                .mapToObj(i -> some.get(i) + more.get(i))
                .toList();
    }
}
