package dev.pcmconsole.services.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Sends one write to slurmrestd, and tells a refusal from an answer that leaves the outcome open. */
record Sender(SlurmApi api, SourceContext context) {
    private static final MediaType JSON = MediaType.get("application/json");

    Receipt post(int version, JsonNode body, String... route) throws SourceException {
        return send(api.request(version, route).post(json(body)).build());
    }

    /** The only way to a DELETE, so that the guard sees every one, with the very credentials that it carries. */
    Receipt cancel(int version, JobAddress address, @Nullable String owner) throws SourceException {
        ObjectNode filter = Json.MAPPER.createObjectNode();
        filter.putArray("jobs").add(address.id());
        filter.putArray("job_state").add("PENDING");
        Request request = address.onlyWaiting()
                ? api.request(version, "jobs").delete(json(filter)).build()
                : api.request(version, "job", address.id()).delete(null).build();
        Optional<Message> danger = api.cancelGuard(version, CancelGuard.accountsOf(request.headers()))
                .refusal(owner);
        if (danger.isPresent()) {
            throw SourceException.error(danger.get());
        }
        return send(request);
    }

    /** Why a write did not succeed. slurmrestd may have lost the controller after it had passed the write on. */
    SourceException explain(Receipt receipt) {
        Answer answer = receipt.answer();
        if (receipt.unanswered()) {
            return unknown(SourceException.unreachable(Message.of("slurm.controllerSilent")));
        }
        SourceException failure = api.explain(answer);
        if (failure.state() == SourceState.UNAUTHORIZED) {
            return failure;
        }
        if (answer.errors().isEmpty()) {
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

    private static RequestBody json(JsonNode body) {
        return RequestBody.create(body.toString().getBytes(UTF_8), JSON);
    }

    private static UnknownOutcome unknown(SourceException cause) {
        return new UnknownOutcome(Message.of("action.noAnswer", cause.reason()));
    }
}
