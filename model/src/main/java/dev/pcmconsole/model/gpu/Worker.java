package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pod's, or a container's, share of one or more cards.
 *
 * @param requests on each of its cards, like its limits
 * @param cards the keys of the physical cards
 * @param cardNames set by the merge
 * @param cardTflops the strength of one of them
 * @param owner the pod; the merge adds its tenant, and its task or serving job
 */
@Buildable
public record Worker(
        String key,
        String id,
        String name,
        @Nullable String namespace,
        @Nullable ParticipantRef participant,
        @Nullable String node,
        @Nullable String workload,
        @Nullable String qos,
        @Nullable String isolation,
        @Nullable String partition,
        Allowance requests,
        Allowance limits,
        List<String> cards,
        List<String> cardNames,
        @Nullable Double cardTflops,
        List<String> devices,
        List<String> mounts,
        Usage usage,
        List<Use> processes,
        GpuOwner owner,
        List<Origin> origins)
        implements Row {
    /** How much is known of what it uses. */
    public enum Usage {
        MEASURED,
        NO_PROCESS,
        /** The server's release has no way to tell. */
        CANNOT_TELL,
        UNKNOWN
    }

    /** One process on one card. With no process id, it is a whole container. */
    public record Use(
            String card,
            @Nullable String processId,
            @Nullable Double computePercent,
            @Nullable Long memoryBytes) {}

    public static WorkerBuilder of(Origin origin, String id, @Nullable String namespace, String pod) {
        return WorkerBuilder.builder()
                .key(id)
                .id(id)
                .name(pod)
                .namespace(namespace)
                .requests(Allowance.NONE)
                .limits(Allowance.NONE)
                .usage(Usage.UNKNOWN)
                .owner(GpuOwner.pod(namespace, pod))
                .origins(List.of(origin));
    }

    /** Its request or limit of compute over all its cards, in percent of one, to set against {@link #computePercent}. */
    public @Nullable Double percentInAll(Allowance each) {
        Double percent = each.percentOf(cardTflops);
        return percent == null ? null : percent * Math.max(1, cards.size());
    }

    public @Nullable Long bytesInAll(Allowance each) {
        Long bytes = each.vramBytes();
        return bytes == null ? null : bytes * Math.max(1, cards.size());
    }

    public @Nullable Double computePercent() {
        return sum(null, Use::computePercent);
    }

    public @Nullable Long memoryUsedBytes() {
        Double bytes = sum(null, Use::memoryBytes);
        return bytes == null ? null : Math.round(bytes);
    }

    /** Over its processes on one card, or on all. One unknown part makes the sum unknown. */
    public @Nullable Double sum(@Nullable String card, Function<Use, @Nullable Number> figure) {
        if (usage != Usage.MEASURED && usage != Usage.NO_PROCESS) {
            return null;
        }
        double total = 0;
        for (Use use : processes) {
            if (card == null || card.equals(use.card())) {
                Number part = figure.apply(use);
                if (part == null) {
                    return null;
                }
                total += part.doubleValue();
            }
        }
        return total;
    }
}
