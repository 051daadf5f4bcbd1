package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * What the connection's user may do. The server is asked in the background when a button first needs an answer, so
 * plain reading asks nothing. Only a clear no counts: where the server cannot tell, the write itself finds out.
 */
final class Rights {
    private static final String REVIEWS = "apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
    private static final Duration KEPT = Duration.ofMinutes(1);
    private static final int MOST_ANSWERS = 2000;
    private static final int MOST_WAITING = 64;

    private record Answer(boolean denied, Instant asked) {}

    private final ApiServer server;
    private final Clock clock;
    private final Map<Right, Answer> answers = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor asker = new ThreadPoolExecutor(
            0,
            1,
            5,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING),
            Threads.named("rights"),
            new ThreadPoolExecutor.DiscardPolicy());
    private volatile Runnable changed = () -> {};

    Rights(ApiServer server, Clock clock) {
        this.server = server;
        this.clock = clock;
    }

    /** {@code listener} runs when a right turns out to be lacking, or to have been granted since. */
    void watch(Runnable listener) {
        changed = listener;
    }

    /** The first of these that the user is known to lack. It does not wait for the server. */
    Optional<Message> lacking(List<Right> needed) {
        needed.stream().filter(this::due).forEach(right -> asker.execute(() -> denied(right)));
        return needed.stream().filter(this::knownDenied).findFirst().map(Right::lacked);
    }

    /** For a write of several steps, which must not stop halfway for want of a right. Blocks. */
    void require(List<Right> needed) throws SourceException {
        for (Right right : needed) {
            if (denied(right)) {
                throw SourceException.error(right.lacked());
            }
        }
    }

    void expire() {
        answers.replaceAll((right, answer) -> new Answer(answer.denied(), Instant.EPOCH));
    }

    void close() {
        asker.shutdownNow();
    }

    /** One answer serves a whole namespace. Only after a no is the object named, since a Role may list names. */
    private boolean denied(Right right) {
        if (!due(right)) {
            return knownDenied(right);
        }
        boolean denied = right.name().isEmpty() ? ask(right) : denied(right.forAnyName()) && ask(right);
        boolean before = knownDenied(right);
        if (answers.size() >= MOST_ANSWERS) {
            answers.clear();
        }
        answers.put(right, new Answer(denied, clock.instant()));
        if (denied != before) {
            changed.run();
        }
        return denied;
    }

    private boolean ask(Right right) {
        try {
            JsonNode status = server.write("POST", REVIEWS, ApiServer.JSON, right.review())
                    .path("status");
            boolean sure = status.path("denied").asBoolean()
                    || status.path("evaluationError").asText().isEmpty();
            return sure && !status.path("allowed").asBoolean(true);
        } catch (SourceException cannotTell) {
            return false;
        }
    }

    private boolean knownDenied(Right right) {
        Answer answer = answers.get(right);
        return answer != null && answer.denied();
    }

    private boolean due(Right right) {
        Answer answer = answers.get(right);
        return answer == null
                || Duration.between(answer.asked(), clock.instant()).abs().compareTo(KEPT) >= 0;
    }
}
