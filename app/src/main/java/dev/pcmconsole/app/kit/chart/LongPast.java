package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.engine.PastReader;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fetches, and keeps for a while, the past of the cards that one view is looking at. One request runs at a time. */
public final class LongPast {
    private static final Duration LEAST_LIFE = Duration.ofMinutes(1);
    /** A time range that follows the clock is fetched again once it has moved on by this fraction of its length. */
    private static final int PARTS = 200;

    /** {@code end} is null for a window that ends now. */
    private record Question(
            Set<String> cards,
            Set<GpuMetric> metrics,
            Duration span,
            @Nullable Instant end) {}

    private record Answer(Question question, Instant at, PastReader.Past past) {}

    private final Backend backend;
    private final Background background;
    private final Runnable onArrival;
    private volatile @Nullable Question wanted;
    private @Nullable Answer answer;
    private boolean fetching;

    /** {@code onArrival} runs on the FX thread, and should lead to another {@link #get}. */
    public LongPast(ViewContext context, Runnable onArrival) {
        backend = context.backend();
        background = context.background();
        this.onArrival = onArrival;
    }

    /** Nothing, until the first answer to this question has come. It does not block. */
    public synchronized Optional<PastReader.Past> get(
            Fleet fleet, List<Gpu> cards, Set<GpuMetric> metrics, TimeRange window) {
        boolean moving = window.to().equals(fleet.time());
        Question question = new Question(
                cards.stream().map(Gpu::key).collect(Collectors.toSet()),
                metrics,
                window.span(),
                moving ? null : window.to());
        wanted = question;
        // An answer from after the fleet's time holds what an earlier moment must not show.
        Answer known = answer != null
                        && answer.question().equals(question)
                        && !answer.at().isAfter(fleet.time())
                ? answer
                : null;
        Duration life = Collections.max(List.of(LEAST_LIFE, window.span().dividedBy(PARTS)));
        boolean due = known == null
                || (window.to().isAfter(known.at()) && known.at().plus(life).isBefore(fleet.time()))
                || (!known.past().gaps().isEmpty()
                        && known.at().plus(LEAST_LIFE).isBefore(fleet.time()));
        if (due && !fetching) {
            fetching = true;
            background.call(() -> fetch(question, fleet, cards, window), kept -> onArrival.run());
        }
        return Optional.ofNullable(known).map(Answer::past);
    }

    private boolean fetch(Question question, Fleet fleet, List<Gpu> cards, TimeRange window) {
        AtomicBoolean complete = new AtomicBoolean(true);
        try {
            PastReader.Past past = backend.past()
                    .samples(fleet.history(), cards, question.metrics(), new Span(window.from(), window.to()), () -> {
                        complete.compareAndSet(true, question.equals(wanted));
                        return complete.get();
                    });
            synchronized (this) {
                answer = complete.get() ? new Answer(question, fleet.time(), past) : null;
            }
            return complete.get();
        } finally {
            synchronized (this) {
                fetching = false;
            }
        }
    }
}
