package dev.pcmconsole.services.live;

import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.PeriodicJob;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.TeamAudit;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a console does as one of a team: it follows the recorder or asks for the lead, and shares its audit log. */
final class TeamMember {
    private static final Logger LOG = LoggerFactory.getLogger(TeamMember.class);
    private static final Duration SECOND = Duration.ofSeconds(1);

    private static final Duration STALLED_AFTER = Duration.ofSeconds(30);

    final SharedAudit audit;
    private final TeamStore team;
    private final Engine engine;
    private final Watch watch;
    private final Journalling journalling;
    private final Lease lease;
    private final Scheduler scheduler;
    private final Clock clock;
    private final List<PeriodicJob> jobs = new CopyOnWriteArrayList<>();
    private volatile boolean stopped;

    TeamMember(
            TeamStore team,
            Engine engine,
            Watch watch,
            Journalling journalling,
            AuditLog log,
            Scheduler scheduler,
            Clock clock) {
        this.team = team;
        this.engine = engine;
        this.watch = watch;
        this.journalling = journalling;
        this.scheduler = scheduler;
        this.clock = clock;
        lease = watch.history().lease().orElseThrow();
        audit = new SharedAudit(log, new TeamAudit(watch.history()), engine::config);
    }

    /** To be called before the engine starts. One that does not stay, as for a command, only reads the newest moment. */
    void start(boolean stays) {
        if (team.follow()) {
            Following following = new Following(engine, watch, team.address(), clock);
            following.begin();
            if (stays) {
                repeat(Following.ASK_EVERY, following::ask);
                repeat(SECOND, following::checkSilence);
            } else {
                scheduler.after(Duration.ZERO, following::ask);
            }
        } else if (stays) {
            // A leader that had read nothing yet would empty every follower's screen.
            var unused = engine.firstRound().whenComplete((fleet, failure) -> repeat(Lease.RENEW_EVERY, this::claim));
        }
        if (stays) {
            repeat(SECOND, audit::exchange);
        }
    }

    /** Sends the last lines of the audit log. The lead is kept for the last writes. */
    void stop() {
        stopped = true;
        if (!jobs.isEmpty()) {
            jobs.forEach(PeriodicJob::stop);
            try {
                audit.deliver();
            } catch (HistoryException e) {
                LOG.warn("Some of the audit log is only on this machine, until a console starts here again", e);
            }
        }
    }

    private void repeat(Duration period, Runnable work) {
        PeriodicJob job = new PeriodicJob(scheduler, clock, period.dividedBy(2), period.dividedBy(2), work, () -> {});
        jobs.add(job);
        if (!stopped) {
            job.poke();
        }
    }

    /** A console whose rules or writes have stalled lets its lease run out. */
    private void claim() {
        long before = lease.term();
        try {
            if (watch.isWorking(STALLED_AFTER) && journalling.ranWithin(STALLED_AFTER) && !stopped) {
                lease.claim(rank(), engine.config().operations().retention());
            }
        } catch (StoreException e) {
            LOG.debug("The lead could not be claimed", e);
        }
        if (lease.term() != before) {
            LOG.info(
                    lease.term() == Lease.NONE
                            ? "Another console leads the team now"
                            : "This console leads the team now");
            watch.recordSoon();
            journalling.poke();
        }
    }

    private Lease.Rank rank() {
        if (engine.fleet().sources().stream().noneMatch(source -> source.state().answering())) {
            return Lease.Rank.WITHOUT_SOURCES;
        }
        return journalling.isHeadless() ? Lease.Rank.RECORDER : Lease.Rank.WINDOW;
    }
}
