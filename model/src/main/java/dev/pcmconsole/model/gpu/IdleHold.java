package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The idle cards of one holder, or of one tenant.
 *
 * @param owner null in a tenant's row
 * @param held how many cards it holds in all
 * @param gpuHours the idle time of its cards together; a shared card's is split evenly among its holders
 * @param atLeast the samples end before the idleness does
 */
public record IdleHold(
        String key,
        String name,
        @Nullable ParticipantRef participant,
        @Nullable String tenant,
        @Nullable GpuOwner owner,
        List<Gpu> cards,
        int held,
        Instant since,
        double gpuHours,
        boolean atLeast,
        List<Origin> origins)
        implements Row {}
