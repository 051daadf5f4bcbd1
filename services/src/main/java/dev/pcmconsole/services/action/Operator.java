package dev.pcmconsole.services.action;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.source.Writes;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one path of every write: it fixes the target, obeys read-only, records, sends once, and checks. */
public final class Operator {
    private final Engine engine;
    private final AuditLog audit;
    private final Clock clock;

    /** One write to one target, and how it stands. */
    public record Attempt(String id, Action action, Offer.Ready offer, Instant sent, Result result) {
        Attempt with(Result next) {
            return new Attempt(id, action, offer, sent, next);
        }
    }

    public Operator(Engine engine, AuditLog audit, Clock clock) {
        this.engine = engine;
        this.audit = audit;
        this.clock = clock;
    }

    public AuditLog audit() {
        return audit;
    }

    /** The most trusted origin that knows this write takes it. One read-only origin bars it for all. No I/O. */
    public Offer offer(Class<? extends Action> type, Row row) {
        return offer(type, row.label(), row.participant(), row.origins(), row);
    }

    /** The offers of the connections that know a write which is aimed at no row, such as registering a tenant. */
    public List<Offer> offers(Class<? extends Action> type) {
        return engine.config().connections().stream()
                .map(Connection::name)
                .filter(name -> engine.source(name)
                        .flatMap(source -> capability(source, type))
                        .isPresent())
                .map(name -> offer(type, name, null, List.of(new Origin(name, "")), null))
                .toList();
    }

    /** Whether any of a row's sources knows this write, even if it would refuse it now. */
    public boolean knows(Class<? extends Action> type, Row row) {
        return row.origins().stream()
                .anyMatch(origin -> engine.source(origin.source())
                        .flatMap(source -> capability(source, type))
                        .filter(capability -> capability.fits(origin))
                        .isPresent());
    }

    /** Blocks. Nothing is sent that the audit log has not taken first. */
    public Attempt send(Action action, Offer.Ready offer) {
        return send(action, offer, Progress.UNWATCHED);
    }

    /** The same for a long write, which also stops if its connection is changed or made read-only meanwhile. */
    public Attempt send(Action action, Offer.Ready offer, Progress watcher) {
        Attempt attempt = begun(action, offer);
        Optional<Message> bar = barOf(offer).or(() -> audit.record(AuditEntry.Step.ATTEMPT, attempt));
        if (bar.isPresent()) {
            return recorded(AuditEntry.Step.OUTCOME, attempt, Result.of(Outcome.NOT_SENT, bar.get()));
        }
        Capability<?> capability = capability(offer.source(), action.getClass()).orElseThrow();
        Progress progress = new Progress(
                soFar -> watcher.report(soFar.mapMessages(engine.redactor()::message)),
                () -> watcher.stopped() || barOf(offer).isPresent());
        Attempt sent =
                recorded(AuditEntry.Step.OUTCOME, attempt, sendWith(capability, action, offer.target(), progress));
        engine.refresh(offer.target().origin().source());
        return sent;
    }

    /**
     * Records and makes a write by which a notifying console passes on what an operator did in another. Like any
     * notification, it is not barred by read-only. Blocks.
     */
    public Result relay(Action action, Offer.Ready offer, SourceCalls.Call<Result> write) {
        Attempt attempt = begun(action, offer);
        Result result = audit.record(AuditEntry.Step.ATTEMPT, attempt)
                .map(bar -> Result.of(Outcome.NOT_SENT, bar))
                .orElseGet(() -> outcomeOf(write));
        return recorded(AuditEntry.Step.OUTCOME, attempt, result).result();
    }

    private Attempt begun(Action action, Offer.Ready offer) {
        return new Attempt(
                UUID.randomUUID().toString(),
                action,
                offer,
                clock.instant(),
                Result.of(Outcome.UNKNOWN, Message.of("action.sending")));
    }

    /** Reads the server to settle an unknown outcome. It stays unknown where the server cannot tell. Blocks. */
    public Attempt check(Attempt attempt) {
        return recorded(AuditEntry.Step.CHECK, attempt, finding(attempt));
    }

    /** A check that nobody asked for. It is recorded only if it settles the outcome, and gives nothing otherwise. */
    public Optional<Attempt> recheck(Attempt attempt) {
        Result result = finding(attempt);
        return result.outcome() == Outcome.UNKNOWN
                ? Optional.empty()
                : Optional.of(recorded(AuditEntry.Step.CHECK, attempt, result));
    }

    /** As {@link Capability#showsWithin}. */
    public Duration showsWithin(Attempt attempt) {
        return capabilityOf(attempt).showsWithin();
    }

    private static Capability<?> capabilityOf(Attempt attempt) {
        return capability(attempt.offer().source(), attempt.action().getClass()).orElseThrow();
    }

    private Result finding(Attempt attempt) {
        try {
            return SourceCalls.guarded(engine.redactor(), () -> checkWith(capabilityOf(attempt), attempt))
                    .orElse(Result.of(Outcome.UNKNOWN, Message.of("action.cannotTell")));
        } catch (SourceException e) {
            return Result.of(Outcome.UNKNOWN, Message.of("action.checkFailed", e.reason()));
        }
    }

    private Offer offer(
            Class<? extends Action> type,
            String label,
            @Nullable ParticipantRef place,
            List<Origin> origins,
            @Nullable Row row) {

        Optional<Message> locked = lockOf(origins);
        if (locked.isPresent()) {
            return new Offer.Refused(label, place, locked.get());
        }
        for (Origin origin : origins) {
            SourceOpener.Opened source = engine.source(origin.source()).orElse(null);
            Capability<?> capability =
                    source == null ? null : capability(source, type).orElse(null);
            if (source != null && capability != null) {
                // Such a row is one of the source's first, and what a write would reach may not have been read yet.
                if (row != null && engine.isLoading(origin.source())) {
                    return new Offer.Refused(label, place, Message.of("action.stillLoading", origin.source()));
                }
                Target target = new Target(label, place, origin, row);
                return capability
                        .refusal(target)
                        .<Offer>map(reason -> new Offer.Refused(label, place, reason))
                        .orElseGet(() -> new Offer.Ready(
                                target, source, capability.warning(target).orElse(null)));
            }
        }
        String sources = origins.stream().map(Origin::source).collect(Collectors.joining(", "));
        boolean followed = origins.stream().anyMatch(origin -> engine.isRecorded(origin.source()));
        return new Offer.Refused(
                label,
                place,
                followed ? Message.of("team.noWrites", sources) : Message.of("action.unsupported", sources));
    }

    private Optional<Message> lockOf(List<Origin> origins) {
        Config config = engine.config();
        if (config.readOnly()) {
            return Optional.of(Message.of("action.readOnly"));
        }
        return config.connections().stream()
                .filter(connection -> connection.readOnly()
                        && origins.stream().anyMatch(origin -> origin.source().equals(connection.name())))
                .findFirst()
                .map(connection -> Message.of("action.readOnlyConnection", connection.name()));
    }

    /** The configuration may have changed while the dialog was open. */
    private Optional<Message> barOf(Offer.Ready offer) {
        Target target = offer.target();
        Row row = target.row();
        Connection aimedAt = offer.source().connection();
        boolean same = engine.config().connections().stream()
                        .map(Connection::withoutLine)
                        .anyMatch(aimedAt::equals)
                && engine.source(aimedAt.name()).filter(offer.source()::equals).isPresent();
        return lockOf(row == null ? List.of(target.origin()) : row.origins())
                .or(() ->
                        same ? Optional.empty() : Optional.of(Message.of("action.connectionChanged", aimedAt.name())));
    }

    private <A extends Action> Result sendWith(
            Capability<A> capability, Action action, Target target, Progress progress) {
        return outcomeOf(() -> capability.send(capability.type().cast(action), target, progress));
    }

    /** A failure of the console itself may come after the request has left, so it is unknown and not failed. */
    private Result outcomeOf(SourceCalls.Call<Result> write) {
        try {
            return SourceCalls.guarded(engine.redactor(), () -> {
                try {
                    return write.run();
                } catch (SourceException e) {
                    return Result.of(e instanceof UnknownOutcome ? Outcome.UNKNOWN : Outcome.FAILED, e.reason());
                }
            });
        } catch (SourceException crash) {
            return Result.of(Outcome.UNKNOWN, crash.reason());
        }
    }

    private static <A extends Action> Optional<Result> checkWith(Capability<A> capability, Attempt attempt)
            throws SourceException {
        return capability.check(
                capability.type().cast(attempt.action()), attempt.offer().target(), attempt.sent());
    }

    private Attempt recorded(AuditEntry.Step step, Attempt attempt, Result result) {
        Attempt ended = attempt.with(result.mapMessages(engine.redactor()::message));
        Optional<Message> unrecorded = audit.record(step, ended);
        if (unrecorded.isEmpty() || result.outcome() == Outcome.NOT_SENT) {
            return ended;
        }
        Result told = ended.result();
        return ended.with(new Result(
                told.outcome(), Message.of("action.notRecorded", told.message()), told.parts(), told.link()));
    }

    private static Optional<Capability<?>> capability(SourceOpener.Opened source, Class<? extends Action> type) {
        return source.capability(Writes.class).stream()
                .flatMap(writes -> writes.capabilities().stream())
                .filter(capability -> capability.type() == type)
                .findFirst();
    }
}
