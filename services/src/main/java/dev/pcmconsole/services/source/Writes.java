package dev.pcmconsole.services.source;

import java.util.List;
import java.util.Optional;

/** A source that can change things. */
public interface Writes {
    /** The same list at every call. */
    List<Capability<?>> capabilities();

    default Optional<Previews> previews() {
        return Optional.empty();
    }
}
