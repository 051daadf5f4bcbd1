package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.action.Offer.Ready;
import dev.pcmconsole.services.action.Offer.Refused;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import dev.pcmconsole.services.backend.SourceId;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.source.Previews;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.Writes;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts the {@link Operator} behind plain values: its offers hold an open source, and those given out here only name it. */
final class LiveActions implements Actions {
    /** A write through a replaced source is refused, but the audit log still needs that source's address. */
    private static final int REPLACED_SOURCES_KEPT = 8;

    private final Engine engine;
    private final Operator operator;
    private final @Nullable SharedAudit shared;
    private final String user;
    private final Clock clock;
    private final Rechecks rechecks;
    private final Map<String, SourceId> current = new HashMap<>();
    private final Map<SourceId, SourceOpener.Opened> sources = new HashMap<>();
    private final Deque<SourceId> replaced = new ArrayDeque<>();
    private long editions;

    LiveActions(
            Engine engine,
            Operator operator,
            @Nullable SharedAudit shared,
            String user,
            Clock clock,
            Scheduler scheduler) {
        this.shared = shared;
        rechecks = new Rechecks(scheduler);
        this.engine = engine;
        this.operator = operator;
        this.user = user;
        this.clock = clock;
    }

    @Override
    public Offer offer(Class<? extends Action> type, Row row) {
        return named(operator.offer(type, row), Target.countOf(row));
    }

    @Override
    public List<Offer> offers(Class<? extends Action> type) {
        return operator.offers(type).stream().map(offer -> named(offer, 1)).toList();
    }

    @Override
    public boolean knows(Class<? extends Action> type, Row row) {
        return operator.knows(type, row);
    }

    @Override
    public Plans plans() {
        return new LivePlans(engine, this);
    }

    /** The previews of the source that made the offer, if that still runs. */
    Previews previewsOf(Offer.Ready offer) throws SourceException {
        return sourceOf(offer)
                .flatMap(source -> source.capability(Writes.class))
                .flatMap(Writes::previews)
                .orElseThrow(() -> SourceException.error(changed(offer)));
    }

    @Override
    public Attempt send(Action action, Offer.Ready offer, Progress progress) {
        return held(offer)
                .map(held -> operator.send(action, held, progress))
                .map(sent -> watched(sent, offer))
                .orElseGet(() -> new Attempt(
                        UUID.randomUUID().toString(),
                        user,
                        action,
                        offer,
                        clock.instant(),
                        Result.of(Outcome.NOT_SENT, changed(offer)),
                        false));
    }

    @Override
    public Attempt check(Attempt attempt) {
        Attempt checked = attempt.with(held(attempt.offer())
                .map(held -> operator.check(new Operator.Attempt(
                                attempt.id(), attempt.action(), held, attempt.sent(), attempt.result()))
                        .result())
                .orElseGet(() -> Result.of(Outcome.UNKNOWN, changed(attempt.offer()))));
        if (checked.result().outcome() != Outcome.UNKNOWN) {
            rechecks.end(checked);
        }
        return checked;
    }

    @Override
    public void whenSettled(Attempt attempt, Consumer<Attempt> listener) {
        rechecks.listen(attempt, listener);
    }

    private Attempt watched(Operator.Attempt sent, Offer.Ready offer) {
        boolean unanswered = sent.result().outcome() == Outcome.UNKNOWN;
        Attempt attempt = new Attempt(sent.id(), user, sent.action(), offer, sent.sent(), sent.result(), unanswered);
        if (unanswered && !operator.showsWithin(sent).isZero()) {
            rechecks.start(
                    attempt,
                    operator.showsWithin(sent),
                    () -> operator.recheck(sent).map(Operator.Attempt::result));
        }
        return attempt;
    }

    @Override
    public String auditPlace() {
        return operator.audit().file().toString();
    }

    @Override
    public long auditRevision() {
        return shared == null ? operator.audit().file().toFile().length() : shared.revision();
    }

    @Override
    public AuditLog.Content audit() {
        return shared == null ? operator.audit().read() : shared.read();
    }

    private Offer named(dev.pcmconsole.services.action.Offer offer, long count) {
        return offer instanceof Ready ready
                ? new Offer.Ready(ready.target(), idOf(ready.source()), ready.warning())
                : new Offer.Refused(offer.label(), offer.participant(), ((Refused) offer).reason(), count);
    }

    private Optional<Ready> held(Offer.Ready offer) {
        return sourceOf(offer).map(source -> new Ready(offer.target(), source, offer.warning()));
    }

    private synchronized Optional<SourceOpener.Opened> sourceOf(Offer.Ready offer) {
        return Optional.ofNullable(sources.get(offer.source()));
    }

    private synchronized SourceId idOf(SourceOpener.Opened source) {
        String name = source.connection().name();
        SourceId known = current.get(name);
        if (known != null && source.equals(sources.get(known))) {
            return known;
        }
        Optional.ofNullable(known).ifPresent(replaced::add);
        if (replaced.size() > REPLACED_SOURCES_KEPT) {
            sources.remove(replaced.remove());
        }
        SourceId id = new SourceId(name, ++editions);
        current.put(name, id);
        sources.put(id, source);
        return id;
    }

    private static Message changed(Offer.Ready offer) {
        return Message.of("action.connectionChanged", offer.source().name());
    }
}
