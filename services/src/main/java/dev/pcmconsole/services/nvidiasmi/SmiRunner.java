package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/** Runs programs on the machine that has the cards. */
interface SmiRunner {
    record Output(int exitCode, String text) {}

    /** Runs nvidia-smi. */
    Output run(List<String> arguments) throws SourceException;

    /** The output of a {@code ps} command, or nothing where there is no such program. */
    String ps(List<String> words) throws SourceException;
}
