package dev.pcmconsole.services.live;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.time.Duration;
import java.util.Map;
import dev.pcmconsole.model.Message;
import java.util.Optional;
import dev.pcmconsole.model.action.Outcome;
import java.util.function.Supplier;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.engine.Scheduler;
/** Goes on checking writes whose effect is slow to show, whether or not a dialog still waits for them. */
final class Rechecks {
    private static final Duration EVERY = Duration.ofSeconds(15);

    /** The verdict falls when the effect's time is over, and a server that is out of reach just then gets a little longer. */
    private static final Duration EXTRA = Duration.ofMinutes(2);

    private final Scheduler scheduler;
    private final Map<String, CompletableFuture<Attempt>> open = new ConcurrentHashMap<>();

    Rechecks(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** {@code check} blocks, and gives nothing while the outcome is unknown. */
    void start(Attempt attempt, Duration showsWithin, Supplier<Optional<Result>> check) {
        open.put(attempt.id(), new CompletableFuture<>());
        next(attempt, showsWithin.plus(EXTRA).dividedBy(EVERY), check);
    }

    Optional<CompletableFuture<Attempt>> of(Attempt attempt) {
        return Optional.ofNullable(open.get(attempt.id())).map(CompletableFuture::copy);
    }

    void end(Attempt attempt) {
        Optional.ofNullable(open.remove(attempt.id())).ifPresent(waiting -> waiting.complete(attempt));
    }

    private void next(Attempt attempt, long left, Supplier<Optional<Result>> check) {
        if (left == 0) {
            end(attempt.with(Result.of(Outcome.UNKNOWN, Message.of("action.cannotTell"))));
            return;
        }
        scheduler.after(EVERY, () -> {
            if (open.containsKey(attempt.id())) {
                check.get().map(attempt::with).ifPresentOrElse(this::end, () -> next(attempt, left - 1, check));
            }
        });
    }
}
