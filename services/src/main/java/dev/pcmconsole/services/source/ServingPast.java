package dev.pcmconsole.services.source;

import dev.pcmconsole.model.serving.ServingHistory;
import dev.pcmconsole.model.serving.ServingMetrics;
import java.time.Instant;

/** A source whose server keeps the past figures of inference servers. */
public interface ServingPast {
    /** The past of the pods that these figures come from, and of the pods that they replaced. */
    ServingHistory servingPast(ServingMetrics present, Instant from, Instant to) throws SourceException;
}
