package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.site.FairShare;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Quotas and the causes of waits, from a slurmrestd with accounting. */
class LimitsTest {
    private static final Texts TEXTS = new Texts(Locale.ENGLISH, Clock.systemUTC());
    private static final String FULL =
            "{job_id: 1, cluster: 'lab', job_state: 'RUNNING', user_name: 'ada', account: 'vision', tres_alloc_str: 'cpu=6,node=1'}";

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm()
            .answer("db/tres", 200, "{errors: [], TRES: [{type: 'cpu'}]}")
            .answer("db/qos", 200, "{errors: [], QOS: [{name: 'normal'}]}");

    LimitsTest() {
        associations();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AssocGrpCpuLimit | cpu=2            | science holds 6 of its 6 cores, and this job needs 2.
            AssocGrpCpuLimit | cpu=5            | It will never start as it is: language is limited to 4 cores, and this job needs 5.
            AssocGrpCpuLimit | cpu=1,gres/gpu=2 | It will never start as it is: language is limited to 1 GPU, and this job needs 2.
            AssocGrpGRES     | cpu=1,gres/gpu=1 | The figures do not explain Slurm’s word AssocGrpGRES: language holds 0 of its 1 GPU, and this job needs 1.
            QOSGrpMemLimit   | cpu=1            | The figures do not explain Slurm’s word QOSGrpMemLimit: no such limit is known for this job.
            Dependency       | cpu=5            |
            """)
    void namesTheLimitWithItsOwnerOrSaysThatNoneFits(String reason, String asked, String words) throws SourceException {
        assertThat(words(slurm.jobs(FULL, waiting(reason, asked)).read().tasks().get(1)))
                .isEqualTo(words);
    }

    @Test
    void aSumOverOnlyTheUsersOwnJobsIsALowerBound() throws SourceException {
        Report report = slurm.set("user", "bo")
                .jobs(waiting("AssocGrpGRES", "cpu=1,gres/gpu=1"))
                .read();

        assertThat(report.quotas()).isNotEmpty().allMatch(QuotaLimit::usedAtLeast);
        assertThat(report.notes()).extracting(Message::key).containsExactly("quota.note.visibleOnly");
        assertThat(words(report.tasks().get(0)))
                .startsWith("Not all use is visible")
                .contains("at least 0 of its 1 GPU");
    }

    @Test
    void saysThatAccountsAreHiddenWhereOnlyTheUsersOwnAssociationComes() throws SourceException {
        Report report = slurm.answer(
                        "db/associations", 200, "{errors: [], associations: [{account: 'language', user: 'bo'}]}")
                .set("user", "bo")
                .jobs(waiting("AssocGrpCpuLimit", "cpu=2"))
                .read();

        assertThat(report.notes())
                .extracting(Message::key)
                .containsExactly("quota.note.hiddenAccounts", "quota.note.visibleOnly");
        assertThat(words(report.tasks().get(0))).startsWith("The site hides its accounts’ limits");
    }

    @Test
    void aLimitHandedDownIsOneRowAndOneMoreForEachUserWithJobs() throws SourceException {
        String max = ", max: {jobs: {active: 1}}}";
        slurm.answer(
                "db/associations",
                200,
                "{errors: [], associations: [{account: 'vision'" + max + ", {account: 'vision', user: 'ada'" + max
                        + ", {account: 'vision', user: 'idle'" + max + "]}");

        assertThat(slurm.jobs(FULL).read().quotas())
                .extracting(QuotaLimit::user, QuotaLimit::used)
                .containsExactly(tuple(null, null), tuple("ada", 1.0));
    }

    @Test
    void aSteadyRoundReadsNoLimitsAndAStoppedDatabaseLeavesThemOldAndTheJobsFresh() throws SourceException {
        slurm.jobs(FULL).read();
        slurm.calls();
        slurm.clock.advance(Duration.ofMinutes(1));
        slurm.read();
        assertThat(slurm.calls()).containsExactly("38/nodes", "38/jobs");

        slurm.answer("db/qos", 200, "{errors: [{error_number: 7000}], QOS: []}")
                .jobs(FULL, waiting("AssocGrpCpuLimit", "cpu=2"));
        slurm.clock.advance(Duration.ofMinutes(5));

        await().untilAsserted(() -> {
            Report report = slurm.read();
            assertThat(report.problems()).isEmpty();
            assertThat(report.notes())
                    .containsExactly(Message.of("quota.note.unread", Message.of("accounting.stopped")));
            assertThat(report.quotas())
                    .isNotEmpty()
                    .allMatch(row -> row.origins().get(0).carriedOver());
            assertThat(words(report.tasks().get(1))).startsWith("science holds 6");
        });
    }

    @Test
    void aSiteWithoutAccountingHasNothingToNote() throws SourceException {
        Report report = slurm.answer("db/tres", 200, "{errors: [], TRES: []}")
                .jobs(FULL)
                .read();

        assertThat(report.quotas()).isEmpty();
        assertThat(report.notes()).isEmpty();
    }

    @Test
    void saysThatGpusAreNotRecordedAndThatAnAssociationWasUnreadable() throws SourceException {
        associations("{account: 'odd', max: {tres: {total: 'many'}}}");

        Report report =
                slurm.jobs(FULL.replace("}", ", tres_per_job: 'gres:gpu:1'}")).read();

        assertThat(report.notes()).extracting(Message::key).containsExactly("quota.note.unread", "quota.note.noGpus");
        assertThat(report.quotas()).hasSize(3);
    }

    @Test
    void leavesOutTheAssociationsOfAnotherCluster() throws SourceException {
        associations("{cluster: 'far', account: 'vision', max: {jobs: {per: {count: 1}}}}");

        assertThat(slurm.jobs(FULL).read().quotas()).hasSize(3);
        assertThat(slurm.jobs().read().notes())
                .containsExactly(Message.of("quota.note.unread", Message.of("quota.whichCluster")));
    }

    @Test
    void sharesMayHoldABareInfinity() throws SourceException {
        slurm.version(40)
                .answer("jobs", 200, "{meta: {plugin: {accounting_storage: 'slurmdbd'}}, errors: [], jobs: []}")
                .raw("shares", 200, """
                        {"shares": {"shares": [{"name": "vision", "type": ["ASSOCIATION"], "effective_usage": 0.25,
                          "shares_normalized": {"set": true, "number": 0.6}, "fairshare": {"factor": 0.0, "level": Infinity}}]}}""");

        assertThat(slurm.read().tenants().stream().flatMap(tenant -> tenant.fairShares().stream()))
                .contains(new FairShare(ParticipantRef.direct("site"), "vision", null, 0.6, 0.25, null));
    }

    @ParameterizedTest
    @CsvSource({"n[1-2], '', upgrade", "n2, '', upgrade", "n2, n1,", "n1, n2,"})
    void blamesAReservationOnlyWhereItTakesTheNodesThatTheJobCouldUse(String reserved, String required, String blamed)
            throws SourceException {
        long start = FakeSlurm.START.getEpochSecond() + 600;
        slurm.nodes(
                        "{name: 'n1', state: 'idle', state_flags: ['DRAIN'], cpus: 4, partitions: ['cpu']}",
                        "{name: 'n2', state: 'idle', cpus: 4, partitions: ['cpu']}")
                .answer(
                        "reservations",
                        200,
                        "{errors: [], reservations: [{name: 'upgrade', node_list: '" + reserved + "', start_time: "
                                + start + "}]}")
                .jobs(waiting("ReqNodeNotAvail", "cpu=1")
                        .replace("}", ", time_limit: 60, required_nodes: '" + required + "'}"));

        Blocker blocker = slurm.read().tasks().get(0).blockedBy();

        assertThat(blocker == null ? null : blocker.reservation()).isEqualTo(blamed);
    }

    @Test
    void aBudgetNeverBarsAJobForGood() throws SourceException {
        associations(
                "{cluster: 'lab', account: 'language', user: 'bo', max: {tres: {group: {minutes: [{type: 'cpu', count: 10}]}}}}");
        Blocker blocker = slurm.jobs(waiting("AssocGrpCPUMinutesLimit", "cpu=1").replace("}", ", time_limit: 60}"))
                .read()
                .tasks()
                .get(0)
                .blockedBy();
        assertThat(blocker.quota()).endsWith("cpu-minutes");
        assertThat(blocker.permanent()).isFalse();
    }

    private void associations(String... more) {
        Stream<String> tree = Stream.of(
                        "'science', max: {tres: {total: [{type: 'cpu', count: 6}]}}",
                        "'vision', parent_account: 'science'",
                        "'language', parent_account: 'science', max: {tres: {total: [{type: 'cpu', count: 4}, {type: 'gres', name: 'gpu', count: 1}]}}")
                .map(rest -> "{cluster: 'lab', account: " + rest + "}");
        slurm.answer(
                "db/associations",
                200,
                "{errors: [], associations: ["
                        + Stream.concat(tree, Stream.of(more)).collect(Collectors.joining(",")) + "]}");
    }

    private static String waiting(String reason, String tres) {
        return "{job_id: 9, job_state: 'PENDING', partition: 'cpu', user_name: 'bo', account: 'language', state_reason: '%s', tres_req_str: '%s'}"
                .formatted(reason, tres);
    }

    static String words(Task job) {
        return job.blockedBy() == null ? null : TEXTS.get(job.blockedBy().words());
    }
}
