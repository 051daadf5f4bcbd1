package dev.pcmconsole.services.ssh;

import java.util.Optional;

/** Puts the questions of ssh to the user. */
public interface Prompts {
    /**
     * One question.
     *
     * @param text plain text, some of which the server wrote
     * @param confirmation it wants {@code yes}, as for an unknown host key, and not a secret
     */
    record Prompt(String host, String text, boolean confirmation) {}

    /** Blocks until the user has answered, or the thread is interrupted. No answer ends the log-in. */
    Optional<String> answer(Prompt prompt);
}
