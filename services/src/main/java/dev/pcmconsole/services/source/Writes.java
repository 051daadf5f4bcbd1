package dev.pcmconsole.services.source;

import java.util.List;

/** A source that can change things. */
public interface Writes {
    /** The same list at every call. */
    List<Capability<?>> capabilities();
}
