package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.services.slurm.notation.Gres;
import dev.pcmconsole.services.slurm.notation.Tres;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the nodes of one reply into rows. */
public final class NodeMapper {
    private static final String FIELDS = """
            name, state, state_flags, reason, reason_changed_at, partitions, operating_system, architecture,
            cpus, alloc_cpus, idle_cpus, alloc_idle_cpus, cpu_load, real_memory, alloc_memory, temporary_disk,
            gres, gres_used, tres, effective_cpus, specialized_cores, threads, specialized_memory""";
    private static final long MEBIBYTE = 1L << 20;

    private final String source;
    private final ParticipantRef participant;
    private final Interner interner = new Interner();

    /**
     * A node's row, with the figures that only its partitions' totals need.
     *
     * @param busy whether any job is on it
     */
    public record Mapped(Node node, boolean busy, long dcus) {}

    public NodeMapper(String source) {
        this.source = source;
        this.participant = ParticipantRef.direct(source);
    }

    public RecordList<Mapped> list() {
        return new RecordList<>(
                RecordKind.NODE, FIELDS, this::map, mapped -> mapped.node().name());
    }

    private Mapped map(Fields node) throws MalformedRecord {
        String name = node.requiredText("name");
        NodeCondition condition = NodeCondition.of(node);
        String reason = node.text("reason");
        NodeGpus cards = new NodeGpus(
                Gres.all(node.text("gres")),
                node.at("gres_used").isMissingNode() ? null : Gres.all(node.text("gres_used")),
                condition);
        long reservedCpus = reservedCpus(node);
        long reservedMemory = requireNonNullElse(node.number("specialized_memory"), 0L);
        Long loadTimes100 = node.number("cpu_load");
        Long disk = node.number("temporary_disk");
        Node row = Node.named(participant, name)
                .state(condition.state())
                .rawState(interner.optional(condition.raw()))
                .reason(reason == null ? null : interner.text(reason))
                .since(reason == null ? null : node.instant("reason_changed_at"))
                .cpus(cpus(node, reservedCpus, condition))
                .reservedCpus(reservedCpus)
                .gpus(node.at("gres").isMissingNode() ? Pool.UNKNOWN : cards.all())
                .gpuModel(interner.optional(cards.models()))
                .gpusByModel(cards.byModel())
                .memory(memory(node, reservedMemory, condition))
                .reservedMemoryBytes(reservedMemory * MEBIBYTE)
                .disk(disk == null || disk == 0 ? null : new Space(disk * MEBIBYTE, null, true))
                .loadAverage(loadTimes100 == null || !condition.reporting() ? null : loadTimes100 / 100.0)
                .system(interner.optional(node.text("operating_system")))
                .architecture(interner.optional(node.text("architecture")))
                .queues(interner.all(node.words("partitions")))
                .origins(List.of(new Origin(source, name)))
                .build();
        return new Mapped(row, condition.busy(), Gres.count("dcu", node.text("gres")));
    }

    /** Slurm counts the reserved cores among the idle ones. */
    private static Pool cpus(Fields node, long reserved, NodeCondition condition) throws MalformedRecord {
        Long total = node.number("cpus");
        Long used = node.number("alloc_cpus");
        Long idle = node.number(node.either("alloc_idle_cpus", "idle_cpus"));
        Long unallocated = rest(rest(total, reserved), used);
        if (idle != null) {
            unallocated = unallocated == null ? rest(idle, reserved) : Long.valueOf(Math.min(idle, unallocated));
        }
        return new Pool(total, used, condition.free(unallocated));
    }

    /** v0.0.38 tells of specialised cores only by leaving them out of the node's TRES. */
    private static long reservedCpus(Fields node) throws MalformedRecord {
        Long usable = node.shortNumber("effective_cpus");
        Long reserved =
                rest(node.number("cpus"), usable == null || usable == 0 ? Tres.cpus(node.text("tres")) : usable);
        return reserved != null
                ? reserved
                : requireNonNullElse(node.shortNumber("specialized_cores"), 0L)
                        * requireNonNullElse(node.shortNumber("threads"), 1L);
    }

    /**
     * Free is what is neither given to a job nor reserved, not the operating system's figure. On a node that takes no work
     * it is left unknown, since 0 would read as full.
     */
    private static @Nullable Space memory(Fields node, long reserved, NodeCondition condition) throws MalformedRecord {
        Long total = node.number("real_memory");
        if (total == null) {
            return null;
        }
        Long unallocated = rest(total - reserved, node.number("alloc_memory"));
        Long free = Objects.equals(condition.free(unallocated), unallocated) ? unallocated : null;
        return new Space(total * MEBIBYTE, free == null ? null : free * MEBIBYTE, true);
    }

    private static @Nullable Long rest(@Nullable Long total, @Nullable Long used) {
        return total == null || used == null ? null : Math.max(0, total - used);
    }
}
