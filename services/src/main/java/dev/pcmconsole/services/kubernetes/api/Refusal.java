package dev.pcmconsole.services.kubernetes.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An error reply of the API server, with its status code and its message. */
public final class Refusal extends SourceException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final boolean notSignedIn;
    private transient JsonNode status = MissingNode.getInstance();

    public Refusal(int code, String words) {
        this(
                code,
                code == 401 || (code == 403 && words.contains("User \"system:anonymous\"")),
                code == 401
                        ? Message.of("kubernetes.unauthorized")
                        : Message.of("kubernetes.refused", code, Masking.excerpt(words)));
    }

    private Refusal(int code, boolean notSignedIn, Message reason) {
        super(code == 401 || code == 403 ? SourceState.UNAUTHORIZED : SourceState.ERROR, reason);
        this.code = code;
        this.notSignedIn = notSignedIn;
    }

    /** Returns a successful reply, and throws the error of any other. */
    public static Reply unless(Reply reply) throws IOException, SourceException {
        if (reply.successful()) {
            return reply;
        }
        if (reply.isJson()) {
            JsonNode status = reply.tree();
            Refusal refusal = new Refusal(reply.status(), status.path("message").asText());
            refusal.status = status;
            throw refusal;
        }
        // A path that no API serves gets a plain 404, and a proxy's page is told apart by its markup.
        if (reply.status() >= 400 && !reply.excerpt().startsWith("<")) {
            throw new Refusal(reply.status(), reply.excerpt());
        }
        throw reply.unexpected();
    }

    public static boolean is(@Nullable SourceException failure, int code) {
        return failure instanceof Refusal refusal && refusal.code == code;
    }

    /** A server that gets no credentials which it knows may answer 401, or go on as for an anonymous user. */
    public boolean notSignedIn() {
        return notSignedIn;
    }

    /** Which disruption budget forbids an eviction, in the server's words. A 429 without one is throttling. */
    public Optional<String> blockingBudget() {
        return status.at("/details/causes")
                .valueStream()
                .filter(cause -> cause.path("reason").asText().equals("DisruptionBudget"))
                .map(cause -> Masking.excerpt(cause.path("message").asText()))
                .findFirst();
    }

    /** Whether the server's message holds these words. */
    public boolean says(String words) {
        return status.path("message").asText().contains(words);
    }

    /** The server answers 500 to this, though it has certainly done nothing. */
    public boolean severalBudgets() {
        return says("more than one PodDisruptionBudget");
    }

    Refusal because(Message reason) {
        return new Refusal(code, notSignedIn, reason);
    }

    public int code() {
        return code;
    }
}
