package dev.pcmconsole.services.slurm.limits;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.slurm.rows.LimitMapper;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Association;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Qos;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Share;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.slurm.transport.Policies;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a cluster's accounts, QOS and shares. They are read on a thread of their own, so that a slow slurmdbd holds up no round. */
final class Accounting {
    private static final Logger LOG = LoggerFactory.getLogger(Accounting.class);
    /** A command has only one round, so the first waits longer. */
    private static final Duration FIRST_WAIT = Duration.ofSeconds(8);

    private static final Duration LATER_WAIT = Duration.ofSeconds(1);

    private static final long RETRY_SECONDS = 120;

    final Rereading rereading = new Rereading(Duration.ofMinutes(5));

    private final Policies policies;
    private volatile State state = new State(null, true, List.of(unread(Message.of("quota.stillReading"))));
    private @Nullable Thread reader;

    record Lists(Policies.Site site, List<Association> associations, List<Qos> qos, List<Share> shares) {}

    /**
     * @param lists null if the site has no accounting, or none was read yet
     * @param failed the latest attempt gave nothing, so any lists are older
     */
    record State(@Nullable Lists lists, boolean failed, List<Message> notes) {}

    Accounting(Policies policies) {
        this.policies = policies;
    }

    /** {@code unexplained} are the waits that the last lists did not explain, which hints at a changed limit. */
    State current(Instant now, Set<String> unexplained) {
        Set<String> hints = state.failed() ? Set.of("failed " + now.getEpochSecond() / RETRY_SECONDS) : unexplained;
        if ((reader == null || !reader.isAlive()) && rereading.due(now, hints)) {
            Duration wait = reader == null ? FIRST_WAIT : LATER_WAIT;
            reader = Threads.named("slurm-limits").newThread(() -> state = read());
            reader.start();
            try {
                reader.join(wait.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return state;
    }

    static Message unread(Message cause) {
        return Message.of("quota.note.unread", cause);
    }

    private State read() {
        try {
            Policies.Site site = policies.site();
            RecordList<Qos> qos = LimitMapper.qos();
            policies.readLimits(qos, site);
            RecordList<Association> associations = LimitMapper.associations();
            policies.readLimits(associations, site);
            List<Message> notes = new ArrayList<>();
            Stream.of(qos, associations)
                    .forEach(list -> list.problem().map(Accounting::unread).ifPresent(notes::add));
            List<Share> shares = shares(notes);
            return new State(new Lists(site, associations.rows(), qos.rows(), shares), false, List.copyOf(notes));
        } catch (SourceException failure) {
            return failure instanceof AccountingFailure known && known.kind() == AccountingFailure.Kind.ABSENT
                    ? new State(null, false, List.of())
                    : new State(state.lists(), true, List.of(unread(failure.reason())));
        } catch (RuntimeException bug) {
            LOG.error("Reading Slurm's limits failed", bug);
            return new State(
                    state.lists(),
                    true,
                    List.of(unread(Message.verbatim(bug.getClass().getSimpleName()))));
        }
    }

    private List<Share> shares(List<Message> notes) {
        RecordList<Share> shares = LimitMapper.shares();
        try {
            policies.readIfOffered(shares);
            shares.problem().ifPresent(cause -> notes.add(Message.of("quota.note.noShares", cause)));
            return shares.rows();
        } catch (SourceException failure) {
            notes.add(Message.of("quota.note.noShares", failure.reason()));
            return List.of();
        }
    }
}
