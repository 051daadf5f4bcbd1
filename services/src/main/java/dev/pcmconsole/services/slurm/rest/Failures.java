package dev.pcmconsole.services.slurm.rest;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Says why slurmrestd failed a call. */
final class Failures {
    private static final Set<Integer> REFUSALS = Set.of(401, 403, 511);

    private final Connection connection;
    private final Credentials credentials;
    private final Tokens tokens;

    Failures(Connection connection, Credentials credentials, Tokens tokens) {
        this.tokens = tokens;
        this.connection = connection;
        this.credentials = credentials;
    }

    SourceException explain(Answer answer) {
        if (REFUSALS.contains(answer.status()) || answer.hasError(SlurmError.AUTHENTICATION)) {
            return refusal(Message.of("slurm.refused"));
        }
        if (answer.errors().stream().anyMatch(SlurmError::controllerLost)) {
            return SourceException.unreachable(Message.of("slurm.controllerSilent"));
        }
        if (answer.hasError(SlurmError.UNSPECIFIED)) {
            // Before 24.11, a bad token and a stopped controller give the same body.
            return answer.slow()
                    ? SourceException.unreachable(Message.of("slurm.controllerSilent"))
                    : refusal(Message.of("slurm.probablyRefused"));
        }
        if (answer.errors().isEmpty()) {
            return SourceException.error(Message.of("slurm.notSlurm", answer.path(), answer.status()));
        }
        SlurmError first = answer.errors().get(0);
        return SourceException.error(
                Message.of("slurm.failed", answer.path(), first.text(), Long.toString(first.code())));
    }

    /** Why a write did not succeed. slurmrestd may have lost the controller after it had passed the write on. */
    SourceException explain(WriteAnswer reply) {
        if (reply.controllerSilent()) {
            return unknown(Message.of("slurm.controllerSilent"));
        }
        SourceException failure = explain(reply.answer());
        // 22.05 gives a value that it cannot read the same code as a bad token.
        if (failure.state() == SourceState.UNAUTHORIZED && !reply.remarks().contains("Unable to process key")) {
            return failure;
        }
        return reply.answer().errors().isEmpty()
                ? unknown(failure.reason())
                : SourceException.error(Message.of("slurmwrite.refused", reply.remarks()));
    }

    static UnknownOutcome unknown(Message cause) {
        return new UnknownOutcome(Message.of("action.noAnswer", cause));
    }

    /** For a reply that is not JSON. 25.11.0 refuses missing credentials with status 500. */
    SourceException explainText(Reply reply) throws IOException {
        boolean refused = REFUSALS.contains(reply.status())
                || (reply.status() == 500 && reply.excerpt().startsWith("Authentication"));
        return refused ? refusal(Message.of("slurm.refused")) : reply.unexpected();
    }

    private SourceException refusal(Message otherwise) {
        if (tokens.areIssued()) {
            tokens.forget();
            // An error, since there is no token that the operator could replace.
            return SourceException.error(Message.of("slurm.issuedRefused", otherwise));
        }
        Optional<Instant> expired = credentials.expiredAt();
        if (expired.isPresent()) {
            return SourceException.unauthorized(Message.of("slurm.expired", expired.get()));
        }
        if (connection.token() == null) {
            return SourceException.unauthorized(Message.of("slurm.noToken"));
        }
        return SourceException.unauthorized(
                connection.text(SlurmApi.USER).isEmpty() ? Message.of("slurm.noUser") : otherwise);
    }
}
