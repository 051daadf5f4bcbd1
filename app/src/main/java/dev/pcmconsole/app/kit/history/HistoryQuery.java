package dev.pcmconsole.app.kit.history;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.AskedMoment;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Queries the history off the FX thread. One query runs at a time, and an unchanged one is repeated only after ten
 * seconds.
 */
public final class HistoryQuery<Q, A> {
    private static final Duration FRESH_FOR = Duration.ofSeconds(10);

    public interface Asker<Q, A> {
        A ask(Past past, Q question) throws HistoryException;
    }

    private final ViewContext context;
    private final AskedMoment moment;
    private final Asker<Q, A> asker;
    private final Consumer<A> answered;
    private final Consumer<Message> failed;
    private @Nullable Q wanted;
    private Instant asked = Instant.EPOCH;
    private boolean busy;

    public HistoryQuery(ViewContext context, Asker<Q, A> asker, Consumer<A> answered, Consumer<Message> failed) {
        this.context = context;
        moment = new AskedMoment(context.backend());
        this.asker = asker;
        this.answered = answered;
        this.failed = failed;
    }

    public void ask(Q question) {
        boolean due = !question.equals(wanted)
                || moment.changed()
                || Duration.between(asked, context.backend().clock().instant())
                                .abs()
                                .compareTo(FRESH_FOR)
                        >= 0;
        wanted = question;
        if (due && !busy) {
            send(question);
        }
    }

    private void send(Q question) {
        busy = true;
        moment.mark();
        asked = context.backend().clock().instant();
        context.background()
                .ask(
                        () -> asker.ask(context.backend().past(), question),
                        answer -> arrived(question, () -> answered.accept(answer)),
                        reason -> arrived(question, () -> failed.accept(reason)));
    }

    private void arrived(Q question, Runnable handOver) {
        busy = false;
        if (question.equals(wanted)) {
            handOver.run();
            if (moment.changed()) {
                send(question);
            }
        } else {
            send(requireNonNull(wanted));
        }
    }
}
