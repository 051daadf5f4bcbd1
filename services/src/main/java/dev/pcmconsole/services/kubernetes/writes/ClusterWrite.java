package dev.pcmconsole.services.kubernetes.writes;

import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.source.Capability;
import java.util.List;

/** A write to a cluster, which can name the rights that it takes. */
interface ClusterWrite<A extends Action> extends Capability<A> {
    /** Asked only for a target that it does not refuse. No I/O. */
    List<Right> needs(Target target);

    /** Whether it writes to the row's own object, which takes a kind that the console knows. */
    default boolean changesTarget() {
        return true;
    }
}
