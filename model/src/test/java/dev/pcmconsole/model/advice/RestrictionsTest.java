package dev.pcmconsole.model.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaLimitBuilder;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.QueueLimitsBuilder;
import dev.pcmconsole.model.site.ReservationBuilder;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestrictionsTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed site = sketch.scheduler("site", null);
    private final NodeBuilder first = node("n1");
    private final NodeBuilder second = node("n2");

    RestrictionsTest() {
        site.queue(site.own(), "cpu").nodes(Pool.of(2, 0, 2)).cpus(Pool.of(16, 0, 16));
    }

    @ParameterizedTest
    @CsvSource({"vision, 1, NOW", "vision, 2, LATER", "vision, 7, NEVER", "other, 7, NOW"})
    void aFitHeedsTheLimitOfAParentAccount(String tenant, long cpus, Fit.Verdict verdict) {
        science();
        waiting("1", cpus).tenant(tenant);

        assertThat(fit().verdict()).isEqualTo(verdict);
    }

    @Test
    void roomAtItsOwnSiteIsNoPromiseToAJobThatWaitsOnAnUnseenLimit() {
        waiting("1", 2).reason("AssocGrpCpuLimit").blockedBy(new Blocker(Message.verbatim("hidden"), null, false));

        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.UNKNOWN);
    }

    @Test
    void aQosReplacesTheAccountsLimitAndOneThatIsNotEnforcedBindsNobody() {
        QuotaLimitBuilder account = science();
        site.quota(QuotaScope.QOS, "wide", QuotaLimit.CPU, 100).used(0.0);
        TaskBuilder job = waiting("1", 7).qos("wide");
        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.NOW);

        job.qos("normal");
        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.NEVER);

        account.unenforced(true);
        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.NOW);
    }

    @Test
    void aReservationIsInTheWayOnlyOfAJobThatWouldRunIntoItOnEveryNode() {
        ReservationBuilder upgrade =
                site.reservation("upgrade", Sketch.ago(-60), "n1", "n2").maintenance(true);
        TaskBuilder job = waiting("1", 2).wallSeconds(new Limit(3000));
        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.NOW);

        job.wallSeconds(Limit.NONE);
        assertThat(fit().why()).isEqualTo(Message.of("advice.fit.maintenance", "upgrade"));

        upgrade.cpus(2L);
        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.NOW);

        upgrade.cpus(8L).hosts(List.of("n1"));
        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.NOW);

        second.cpus(Pool.of(8, 8, 0));
        assertThat(fit().verdict()).isEqualTo(Fit.Verdict.LATER);
    }

    @Test
    void aReservedNodeIsNotCalledOutOfWorkAndAWordWithoutFiguresSaysSo() {
        TaskBuilder job = waiting("1", 2).reason("ReqNodeNotAvail");
        assertThat(why().stated().key()).isEqualTo("advice.wait.notShown");

        site.reservation("upgrade", Sketch.ago(5), "n1", "n2");
        Stream.of(first, second).forEach(node -> node.state(NodeState.UNAVAILABLE));
        assertThat(why().inferred().key()).isEqualTo("reservation.takes");

        job.blockedBy(new Blocker(Message.verbatim("upgrade"), null, false, "upgrade"));
        assertThat(why().inferred().key()).isEqualTo("advice.wait.afterReservation");
    }

    @Test
    void thePlaceInLineGoesByPriorityAndNotByAge() {
        waiting("1", 2).reason("Priority").priority(50L).submitted(Sketch.ago(90));
        waiting("2", 2).priority(70L).count(3).submitted(Sketch.ago(1));
        waiting("3", 2).priority(50L).submitted(Sketch.ago(95));
        waiting("4", 2).priority(10L).submitted(Sketch.ago(200));
        waiting("5", 2).priority(90L).reason("Dependency");
        Fleet fleet = sketch.fleet();

        Line line = Line.of(fleet.tasks().get(0), fleet).get(0);

        assertThat(line.ahead()).extracting(Task::id).containsExactly("2", "3");
        assertThat(List.of(line.place(), line.length())).containsExactly(5L, 6L);
        assertThat(why().inferred()).isEqualTo(Message.of("advice.behind.ahead", 4L, "cpu"));
    }

    @Test
    void aFullQuotaRaisesAnAlertOnlyWhileWorkThatCouldFitWaitsOnIt() {
        String key = science().key();
        TaskBuilder job =
                waiting("1", 7).submitted(Sketch.ago(20)).blockedBy(new Blocker(Message.verbatim("never"), key, true));
        assertThat(AlertBook.once(sketch.fleet(), Thresholds.DEFAULT).alerts()).isEmpty();

        job.blockedBy(new Blocker(Message.verbatim("full"), key, false));

        assertThat(AlertBook.once(sketch.fleet(), Thresholds.DEFAULT).alerts())
                .extracting(
                        alert -> alert.finding().rule(),
                        Alert::state,
                        alert -> alert.finding().tenants())
                .containsExactly(tuple(AlertRule.QUOTA_FULL, AlertState.FIRING, List.of("vision")));
    }

    @Test
    void aCoordinatorsLimitOnEachUserIsAddedUpFromItsTasks() {
        Sketch.Feed hub = sketch.coordinator("hub");
        ParticipantRef east = hub.participant("1", "East");
        hub.queue(east, "q")
                .limits(QueueLimitsBuilder.builder()
                        .maxCpusPerUser(new Limit(8))
                        .build());
        hub.task(east, "1", TaskState.RUNNING).queue("q").user("ada").cpus(6L);
        hub.task(east, "2", TaskState.PENDING).queue("q").user("ada").cpus(4L);
        hub.task(east, "3", TaskState.PENDING).queue("q").user("bo").cpus(4L);

        assertThat(sketch.fleet().quotas())
                .extracting(QuotaLimit::user, QuotaLimit::used, QuotaLimit::usedAtLeast, QuotaLimit::waitingTasks)
                .containsExactly(tuple(null, null, false, 0L), tuple("ada", 6.0, true, 1L));
    }

    private QuotaLimitBuilder science() {
        return site.quota(QuotaScope.ACCOUNT, "science", QuotaLimit.CPU, 6)
                .tenant("science")
                .tenants(List.of("science", "vision"))
                .used(5.0);
    }

    private NodeBuilder node(String name) {
        return site.node(site.own(), name)
                .state(NodeState.IDLE)
                .cpus(Pool.of(8, 0, 8))
                .queues(List.of("cpu"));
    }

    private TaskBuilder waiting(String id, long cpus) {
        return site.task(site.own(), id, TaskState.PENDING)
                .queue("cpu")
                .tenant("vision")
                .cpus(cpus);
    }

    private Fit fit() {
        Fleet fleet = sketch.fleet();
        return Fit.rank(fleet.tasks().get(0), Room.of(fleet)).get(0);
    }

    private Wait why() {
        Fleet fleet = sketch.fleet();
        return Wait.of(fleet.tasks().get(0), fleet, Room.of(fleet));
    }

    @Test
    void aJobOverALimitIsNotPromisedAStartAfterAReservation() {
        site.reservation("upgrade", Sketch.ago(-60), "n1", "n2");
        waiting("1", 7).blockedBy(new Blocker(Message.verbatim("upgrade"), null, false, "upgrade"));
        assertThat(why().inferred().key()).isEqualTo("advice.wait.untilReservation");
        science();
        assertThat(why().inferred().toString()).contains("advice.behind.limit").doesNotContain("untilReservation");
    }

    @ParameterizedTest
    @CsvSource({"100, 7, UNKNOWN", "0, 1, UNKNOWN", "100, 1, NOW"})
    void aFitIsUnknownWhereADefaultQosCouldChangeIt(double qosCpus, long cpus, Fit.Verdict verdict) {
        science();
        site.quota(QuotaScope.QOS, "other", QuotaLimit.CPU, qosCpus).used(0.0);
        waiting("1", cpus);
        assertThat(fit().verdict()).isEqualTo(verdict);
    }

    @Test
    void twoConnectionsToOneClusterListALimitOnceAndKeepTheOneThatATaskNames() {
        sketch.coordinator("hub").participant("1", "East");
        Sketch.Feed rest = sketch.scheduler("rest", "East");
        Sketch.Feed ssh = sketch.scheduler("ssh", "East");
        rest.quota(QuotaScope.ACCOUNT, "science", QuotaLimit.CPU, 6);
        String key = ssh.quota(QuotaScope.ACCOUNT, "science", QuotaLimit.CPU, 6).key();
        assertThat(sketch.fleet().quotas()).hasSize(1);
        ssh.task(ssh.own(), "1", TaskState.PENDING).blockedBy(new Blocker(Message.verbatim("full"), key, false));
        assertThat(sketch.fleet().quotas()).extracting(QuotaLimit::key).containsExactly(key);
    }
}
