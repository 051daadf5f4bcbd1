package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Trouble;
import java.util.List;

/** A MIG instance, or the whole of a card that is not partitioned. */
record Slice(String id, String profile, double memoryShare, double busyShare) {
    private static final List<Slice> WHOLE = List.of(new Slice("", "", 1, 1));
    private static final List<Slice> PARTITIONED = List.of(
            new Slice("2", "3g.40gb", 0.5, 1),
            new Slice("3", "2g.20gb", 0.25, 0.6),
            new Slice("9", "1g.10gb", 0.125, 0));

    static List<Slice> of(SitePlan plan, Node node, int card) {
        boolean first = card == 0 && node.index() == 0;
        return first
                        && plan.has(Trouble.MIG_CARD)
                        && node.pool().equals(plan.gpuQueue().pool())
                ? PARTITIONED
                : WHOLE;
    }

    boolean mig() {
        return !id.isEmpty();
    }

    boolean used() {
        return busyShare > 0;
    }
}
