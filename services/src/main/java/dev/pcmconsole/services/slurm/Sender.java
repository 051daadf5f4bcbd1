package dev.pcmconsole.services.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;

/** Sends one write to slurmrestd, and tells a refusal from an answer that leaves the outcome open. */
record Sender(SlurmApi api, SourceContext context) {
    private static final MediaType JSON = MediaType.get("application/json");

    Receipt post(int version, JsonNode body, String... route) throws SourceException {
        return send(api.request(version, route)
                .post(RequestBody.create(body.toString().getBytes(UTF_8), JSON))
                .build());
    }

    Receipt delete(int version, String... route) throws SourceException {
        return send(api.request(version, route).delete(null).build());
    }

    /** Why a write did not succeed. slurmrestd may have lost the controller after it had passed the write on. */
    SourceException explain(Receipt receipt) {
        Answer answer = receipt.answer();
        SourceException failure = api.explain(answer);
        if (failure.state() == SourceState.UNAUTHORIZED) {
            return failure;
        }
        if (failure.state() == SourceState.UNREACHABLE
                || answer.errors().isEmpty()
                || answer.errors().stream().anyMatch(SlurmError::unanswered)) {
            return unknown(failure);
        }
        return SourceException.error(Message.of("slurmwrite.refused", receipt.words()));
    }

    private Receipt send(Request request) throws SourceException {
        String path = request.url().encodedPath();
        Instant sent = context.clock().instant();
        return context.http().write(request, reply -> {
            if (reply.isJson()) {
                return Receipt.of(
                        path,
                        reply.status(),
                        Duration.between(sent, context.clock().instant()),
                        reply.tree());
            }
            SourceException failure = api.explainText(reply);
            boolean refused = reply.status() / 100 == 4 || failure.state() == SourceState.UNAUTHORIZED;
            throw refused ? failure : unknown(failure);
        });
    }

    private static UnknownOutcome unknown(SourceException cause) {
        return new UnknownOutcome(Message.of("action.noAnswer", cause.reason()));
    }
}
