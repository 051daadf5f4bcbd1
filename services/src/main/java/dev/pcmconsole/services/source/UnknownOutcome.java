package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.ssh.ShellException;
import java.util.regex.Pattern;

/** A write left the console, and no clear answer came back. */
public final class UnknownOutcome extends SourceException {
    private static final long serialVersionUID = 1;

    /** How Go's network, HTTP and gRPC libraries, in which coordinators are written, describe a lost answer. */
    private static final Pattern LOST_ANSWER = Pattern.compile(
            "(?i:deadline ?exceeded|timed out|(i/o|request|gateway|client\\.) ?time-?out|context canceled|connection reset|broken pipe|code = Unavailable|请求超时)|\\bEOF\\b");

    public UnknownOutcome(Message reason) {
        super(SourceState.UNREACHABLE, reason);
    }

    /** For a command that changes something: a plain failure only if it certainly did not run. */
    public static SourceException ifSent(ShellException failure) {
        return failure.sent()
                ? new UnknownOutcome(Message.of("action.noAnswer", failure.reason()))
                : SourceException.of(failure);
    }

    /**
     * Whether a coordinator's refusal only says that it lost its own link to a cluster or a database. The write may then
     * have arrived there. No code tells this, only the words.
     */
    public static boolean toldBy(String words) {
        return LOST_ANSWER.matcher(words).find();
    }
}
