package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.services.backend.Backend;
import java.time.Instant;
import java.util.Optional;

/**
 * The moment that the window showed when something was last asked of the back end. Whatever keeps an answer holds one, and
 * looks at it with each fleet and when the answer arrives, since in the past no further fleet may come.
 */
public final class AskedMoment {
    private final Backend backend;
    private Optional<Instant> asked;

    public AskedMoment(Backend backend) {
        this.backend = backend;
        asked = backend.moment();
    }

    /** To be called with each question. */
    public void mark() {
        asked = backend.moment();
    }

    /** Whether the question must be asked again. */
    public boolean changed() {
        return !asked.equals(backend.moment());
    }

    /**
     * Whether the old answer must also go at once. That of an earlier past moment may stay until the next one comes, so that
     * play does not flicker.
     */
    public boolean jumped() {
        Optional<Instant> shown = backend.moment();
        return (asked.isPresent() && shown.isPresent()) ? shown.get().isBefore(asked.get()) : changed();
    }
}
