package dev.pcmconsole.model.gpu;

import java.time.Instant;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process that has a card open. Some exporters only count them, and then all of its parts are unknown. */
public record GpuProcess(
        @Nullable Long pid,
        @Nullable String user,
        @Nullable String command,
        @Nullable Long memoryBytes,
        @Nullable Instant started) {
    public static final GpuProcess UNKNOWN = new GpuProcess(null, null, null, null, null);

    /** Such as {@code ann 4711 python train.py (2048 MiB)}, with what is known of it. */
    public String text() {
        return Stream.of(user, pid, command, memoryBytes == null ? null : "(" + (memoryBytes >> 20) + " MiB)")
                .filter(Objects::nonNull)
                .map(Object::toString)
                .collect(Collectors.joining(" "));
    }
}
