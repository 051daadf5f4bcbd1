package dev.pcmconsole.services.slurm.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.secret.Masking;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One entry of a reply's {@code errors}. The code is 0 where Slurm gave none.
 *
 * @param ofAccounting it came from a question that slurmrestd put to slurmdbd
 */
record SlurmError(long code, String text, boolean ofAccounting) {
    static final long UNSPECIFIED = -1;
    static final long TRY_AGAIN = 11;
    static final long AUTHENTICATION = 1007;
    static final long UNKNOWN_PARTITION = 2000;
    static final long ACCESS_DENIED = 2002;
    static final long UNKNOWN_JOB = 2017;
    static final long UNKNOWN_NODE = 2018;
    static final long NO_DATABASE = 7000;
    static final long WINDOW_TOO_WIDE = 7007;
    static final long NOTHING_FOUND = 9003;

    private static final long FIRST_OF_CONTROLLER_LINK = 1800;
    private static final long LAST_OF_CONTROLLER_LINK = 1803;

    private static final long FIRST_OF_CONTROLLER = 2000;
    private static final long FIRST_OF_SOCKET = 5000;
    private static final long LAST_OF_SOCKET = 5999;

    static SlurmError of(JsonNode entry) {
        long code = Stream.of("error_number", "error_code", "errno", "code")
                .filter(entry::has)
                .mapToLong(key -> entry.path(key).asLong())
                .findFirst()
                .orElse(0);
        String text = Stream.of(entry, entry.path("description"), entry.path("error"), entry.path("message"))
                .map(JsonNode::asText)
                .filter(part -> !part.isBlank() && !part.equals("No error"))
                .collect(Collectors.joining(": "));
        return new SlurmError(
                code, Masking.excerpt(text), entry.path("source").asText().startsWith("slurmdb_"));
    }

    /** Whether slurmrestd could not connect to the controller, or lost it in mid-call. */
    boolean controllerLost() {
        return code >= FIRST_OF_CONTROLLER_LINK && code <= LAST_OF_CONTROLLER_LINK;
    }

    /**
     * Whether slurmrestd got no answer from the controller, which may still have acted. The controller's own verdicts
     * start at 2000. Below are the system's errors and those of the link: since 24.11, a cancel that times out gives 1,
     * "Operation not permitted".
     */
    boolean unanswered() {
        return (code > 0 && code < FIRST_OF_CONTROLLER && code != AUTHENTICATION)
                || (code >= FIRST_OF_SOCKET && code <= LAST_OF_SOCKET);
    }
}
