package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.engine.Scheduler;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Goes on checking writes whose effect is slow to show, whether or not a dialog still waits for them. */
final class Rechecks {
    private static final Duration EVERY = Duration.ofSeconds(15);

    /** The verdict falls when the effect's time is over, and a server that is out of reach just then gets a little longer. */
    private static final Duration EXTRA = Duration.ofMinutes(2);

    private final Scheduler scheduler;
    private final Map<String, Consumer<Attempt>> open = new ConcurrentHashMap<>();

    Rechecks(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** {@code check} blocks, and gives nothing while the outcome is unknown. */
    void start(Attempt attempt, Duration showsWithin, Supplier<Optional<Result>> check) {
        open.put(attempt.id(), settled -> {});
        next(attempt, showsWithin.plus(EXTRA).dividedBy(EVERY), check);
    }

    void listen(Attempt attempt, Consumer<Attempt> listener) {
        open.computeIfPresent(attempt.id(), (id, earlier) -> earlier.andThen(listener));
    }

    void end(Attempt attempt) {
        Optional.ofNullable(open.remove(attempt.id())).ifPresent(listeners -> listeners.accept(attempt));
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
