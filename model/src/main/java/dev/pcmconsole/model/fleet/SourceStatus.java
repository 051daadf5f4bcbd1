package dev.pcmconsole.model.fleet;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a source is doing.
 *
 * @param followed it is not configured, but was found through a participant
 * @param messages why it is not ok
 * @param lastGood when its data was read
 * @param taskCaveats those of the notes that qualify its list of tasks, and are shown beside it
 * @param overdueAfter the age at which its data is old, for a console that has no such connection itself
 */
@Buildable
public record SourceStatus(
        String name,
        String type,
        String address,
        SourceRole role,
        Set<RowKind> feeds,
        boolean followed,
        boolean readOnly,
        SourceState state,
        List<Message> messages,
        List<Message> notes,
        List<Message> taskCaveats,
        @Nullable String version,
        @Nullable Instant lastGood,
        @Nullable Instant failingSince,
        @Nullable Duration overdueAfter) {

    /** The constructor of release 0.1.0. New code uses the builder. */
    public SourceStatus(
            String name,
            String type,
            String address,
            SourceRole role,
            Set<RowKind> feeds,
            boolean followed,
            boolean readOnly,
            SourceState state,
            List<Message> messages,
            List<Message> notes,
            @Nullable String version,
            @Nullable Instant lastGood,
            @Nullable Instant failingSince) {
        this(
                name,
                type,
                address,
                role,
                feeds,
                followed,
                readOnly,
                state,
                messages,
                notes,
                List.of(),
                version,
                lastGood,
                failingSince,
                null);
    }
}
