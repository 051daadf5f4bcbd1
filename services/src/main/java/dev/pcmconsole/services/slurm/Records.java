package dev.pcmconsole.services.slurm;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/** Takes the records of a reply's list while they arrive. */
interface Records {
    /** The list's key in the reply, such as {@code jobs}. */
    String list();

    /** Consumes the one value at which the parser stands. */
    void take(JsonParser parser) throws IOException;
}
