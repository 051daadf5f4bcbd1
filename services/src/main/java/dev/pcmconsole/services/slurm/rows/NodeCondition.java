package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.NodeState;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's base state and flags. The flags decide whether it takes work: a drained node still reports idle cores. */
record NodeCondition(List<String> words) {
    private static final Set<String> BASES = Set.of("IDLE", "MIXED", "ALLOCATED", "DOWN", "UNKNOWN", "ERROR", "FUTURE");
    private static final Set<String> BLOCKING = Set.of(
            "ERROR",
            "FUTURE",
            "NOT_RESPONDING",
            "FAIL",
            "MAINTENANCE",
            "INVALID_REG",
            "REBOOT_ISSUED",
            "POWERING_DOWN");

    /** v0.0.38 has the base state in lower case, and the flags in a field of their own. */
    static NodeCondition of(Fields node) throws MalformedRecord {
        return new NodeCondition(Stream.concat(node.words("state").stream(), node.words("state_flags").stream())
                .map(word -> BASES.contains(word.toUpperCase(Locale.ROOT)) ? word.toUpperCase(Locale.ROOT) : word)
                .toList());
    }

    NodeState state() {
        if (words.contains("DOWN")) {
            return NodeState.DOWN;
        }
        if (words.contains("DRAIN")) {
            return busy() ? NodeState.DRAINING : NodeState.DRAINED;
        }
        if (words.stream().anyMatch(BLOCKING::contains)) {
            return NodeState.UNAVAILABLE;
        }
        if (words.contains("ALLOCATED")) {
            return NodeState.ALLOCATED;
        }
        if (words.contains("MIXED")) {
            return NodeState.MIXED;
        }
        if (words.contains("IDLE")) {
            return words.contains("RESERVED") ? NodeState.UNAVAILABLE : NodeState.IDLE;
        }
        return NodeState.UNKNOWN;
    }

    boolean busy() {
        return words.contains("MIXED") || words.contains("ALLOCATED") || words.contains("COMPLETING");
    }

    /** A node that is down or silent keeps its last load, or shows 0. */
    boolean reporting() {
        return !words.contains("DOWN") && !words.contains("NOT_RESPONDING") && !words.contains("POWERED_DOWN");
    }

    /** How much of what no job holds is open to anyone. Null under a state that the console does not know. */
    @Nullable
    Long free(@Nullable Long unallocated) {
        return switch (state()) {
            case IDLE, MIXED, ALLOCATED -> words.contains("RESERVED") ? Long.valueOf(0) : unallocated;
            case UNKNOWN -> words.contains("UNKNOWN") ? Long.valueOf(0) : null;
            case DRAINING, DRAINED, UNAVAILABLE, DOWN -> Long.valueOf(0);
        };
    }

    @Nullable
    String raw() {
        return Names.blankToNull(String.join("+", words));
    }
}
