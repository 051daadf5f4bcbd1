package dev.pcmconsole.services.source;

import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * A source whose server keeps past GPU samples. The engine asks it for the past hour and for gaps, and charts ask for
 * longer times.
 */
public interface GpuPast {
    /** The frames of that time, oldest first. Where nothing was measured there is no frame or no value. */
    List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics) throws SourceException;

    /** The same for some cards, at a coarser step if need be. The frames may hold other cards too. */
    default List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics, Set<String> cards, int mostPoints)
            throws SourceException {
        return past(from, to, metrics);
    }
}
