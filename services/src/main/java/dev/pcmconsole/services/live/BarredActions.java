package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Refuses every write while a past moment is shown, and ends the audit log at that moment. */
record BarredActions(Actions live, Supplier<Optional<Instant>> moment) implements Actions {
    private static final Message BAR = PastBar.NO_ACTIONS;

    @Override
    public Offer offer(Class<? extends Action> type, Row row) {
        return barred()
                ? new Offer.Refused(row.label(), row.participant(), BAR, Target.countOf(row))
                : live.offer(type, row);
    }

    @Override
    public List<Offer> offers(Class<? extends Action> type) {
        return live.offers(type).stream()
                .map(offer -> barred() ? new Offer.Refused(offer.label(), offer.participant(), BAR) : offer)
                .toList();
    }

    @Override
    public boolean knows(Class<? extends Action> type, Row row) {
        return live.knows(type, row);
    }

    @Override
    public Plans plans() {
        return live.plans();
    }

    /** The offer may be from before the window went to the past. */
    @Override
    public Attempt send(Action action, Offer.Ready offer, Progress progress) {
        return moment.get()
                .map(time -> new Attempt(
                        UUID.randomUUID().toString(), "", action, offer, time, Result.of(Outcome.NOT_SENT, BAR), false))
                .orElseGet(() -> live.send(action, offer, progress));
    }

    @Override
    public Attempt check(Attempt attempt) {
        return live.check(attempt);
    }

    @Override
    public void whenSettled(Attempt attempt, Consumer<Attempt> listener) {
        live.whenSettled(attempt, listener);
    }

    @Override
    public String auditPlace() {
        return live.auditPlace();
    }

    @Override
    public long auditRevision() {
        return live.auditRevision() + moment.get().map(Instant::toEpochMilli).orElse(0L);
    }

    @Override
    public AuditLog.Content audit() {
        AuditLog.Content all = live.audit();
        return moment.get()
                .map(time -> new AuditLog.Content(
                        all.entries().stream()
                                .filter(entry ->
                                        entry.instant().filter(time::isBefore).isEmpty())
                                .toList(),
                        all.unreadable(),
                        all.hasOlderFiles(),
                        all.failure()))
                .orElse(all);
    }

    private boolean barred() {
        return moment.get().isPresent();
    }
}
