package dev.pcmconsole.services.pcmrest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.ListedAdapter;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.SubTask;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.pcmrest.logs.WholeTextFeed;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Probe;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReadingTest extends RestFixture {
    @Test
    void clustersAreParticipantsWithInferredStateAndCapacity() throws Exception {
        Report report = start(DemoOptions.DEFAULT.with(DemoSwitch.REST_FLAT_RESOURCES));
        Participant kestrel = named(report.participants(), AI);

        assertThat(report.problems()).isEmpty();
        assertThat(report.participants())
                .extracting(Participant::name, Participant::type, Participant::state, Participant::stateInferred)
                .containsExactlyInAnyOrder(
                        tuple(AI, ParticipantType.AI, ParticipantState.ONLINE, true),
                        tuple(OTHER_AI, ParticipantType.AI, ParticipantState.ONLINE, true),
                        tuple(HPC, ParticipantType.HPC, ParticipantState.ONLINE, true));
        assertThat(kestrel.id()).hasSize(19);
        assertThat(kestrel.gpus().total()).isEqualTo(72);
        assertThat(kestrel.cpus().total()).isEqualTo(576);
        assertThat(kestrel.metricsUrl()).startsWith("http://127.0.0.1");
        assertThat(kestrel.cluster().adapter().name()).isEqualTo("智算适配器");
        assertThat(kestrel.cluster().pool(Usage.Kind.MEMORY).total()).isEqualTo(4608L << 30);
        assertThat(kestrel.cluster().cards()).containsExactly("L40S", "GPU");
        assertThat(kestrel.cluster().rate()).contains(new Amount(1.75, "perHour"));
        assertThat(kestrel.cluster().balance().value()).isPositive();
    }

    @Test
    void queuesTasksAndInstancesFindTheirClusters() throws Exception {
        Report report = start(DemoOptions.DEFAULT);
        Participant hpc = named(report.participants(), HPC);
        Task job = running(report, TaskKind.HPC);

        assertThat(report.queues())
                .isNotEmpty()
                .allMatch(queue -> queue.participant().equals(hpc.ref())
                        && queue.limits().maxCpusPerNode().value() > 0);
        assertThat(report.tenants()).extracting(Tenant::name).containsExactly(hpc.tenant());
        assertThat(job.participant()).isEqualTo(hpc.ref());
        assertThat(job.id()).isEqualTo(job.jobId()).hasSizeLessThan(10);
        assertThat(job.coordinatorId()).hasSize(19);
        assertThat(job.tenant()).isNotNull().isEqualTo(job.user());
        assertThat(job.parts()).extracting(SubTask::state).containsExactly(TaskState.RUNNING);
        assertThat(report.tasks()).hasSize(40);
        assertThat(report.notes()).extracting(Message::key).containsExactly("rest.tasks.part");
        assertThat(report.serving()).hasSize(6).allMatch(instance -> instance.participant() != null);
        assertThat(report.serving())
                .extracting(ServingJob::health)
                .containsOnly(ServingHealth.READY, ServingHealth.STOPPED, ServingHealth.NOT_READY);
    }

    @Test
    void theUsualDemoHasAClusterOfEachDialect() throws Exception {
        Report report = start(DemoOptions.DEFAULT);
        Participant sized = named(report.participants(), AI);

        assertThat(List.of(sized.gpus(), sized.cpus(), sized.cluster().pool(Usage.Kind.MEMORY)))
                .containsOnly(Pool.UNKNOWN);
        assertThat(sized.cluster().sizesFor(JobSize.Purpose.TRAINING))
                .map(JobSize::cards)
                .containsExactly(1L, 2L, 4L, 8L);
        assertThat(sized.cluster().sizesFor(JobSize.Purpose.INFERENCE))
                .map(JobSize::label)
                .containsExactly("1 × L40S", "2 × L40S");
        assertThat(sized.cluster().rate()).isPresent();
        assertThat(named(report.participants(), OTHER_AI).gpus().total()).isEqualTo(96);
        assertThat(start(DemoOptions.DEFAULT.with(DemoSwitch.REST_JOB_SIZES)).participants())
                .allMatch(row -> row.gpus().equals(Pool.UNKNOWN) && row.state() == ParticipantState.ONLINE);
    }

    @Test
    void adaptersListTheirClusters() throws Exception {
        assertThat(start(DemoOptions.DEFAULT).adapters())
                .extracting(
                        row -> row.adapter().type(),
                        ListedAdapter::server,
                        row -> row.clusters().stream().map(ParticipantRef::name).toList())
                .containsExactly(
                        tuple(ParticipantType.AI, "https://ai-adapter.example.org", List.of(OTHER_AI, AI)),
                        tuple(ParticipantType.HPC, "https://hpc-adapter.example.org", List.of(HPC)));
    }

    @Test
    void aSignInOutlastsItsTokens() throws Exception {
        start(DemoOptions.DEFAULT.with(DemoSwitch.REST_SIGN_IN));

        assertThat(later(Duration.ofMinutes(125)).problems()).isEmpty();
        assertThat(source.probes().get(0).check().run().key()).isEqualTo("rest.probe.signIn.until");
        assertThat(demo.writes()).isEmpty();
    }

    @Test
    void everyDialectGivesTheSameRows() throws Exception {
        Report usual = start(DemoOptions.DEFAULT);
        Report other = start(DemoOptions.DEFAULT
                .withMaxPageSize(2)
                .with(
                        DemoSwitch.REST_SIGN_IN,
                        DemoSwitch.REST_MESSAGE_KEY,
                        DemoSwitch.REST_IDS_AS_NUMBERS,
                        DemoSwitch.REST_OMIT_EMPTY,
                        DemoSwitch.REST_ZONELESS_TIMES,
                        DemoSwitch.REST_RESOURCES_NEED_TYPE,
                        DemoSwitch.REST_GROUPED_INSTANCES,
                        DemoSwitch.REST_DETAILS_BY_NAME,
                        DemoSwitch.REST_NESTED_HPC_PAYLOADS,
                        DemoSwitch.REST_ERRORS_AS_200));

        assertThat(other.problems()).isEmpty();
        assertThat(other.tasks()).isEqualTo(usual.tasks());
        assertThat(other.queues()).isEqualTo(usual.queues());
        assertThat(other.serving()).containsExactlyInAnyOrderElementsOf(usual.serving());
        assertThat(other.participants())
                .map(ReadingTest::figures)
                .isEqualTo(
                        usual.participants().stream().map(ReadingTest::figures).toList());
    }

    @Test
    void aClusterThatFailsIsOfflineWithUnknownCapacity() throws Exception {
        Report report = start(DemoOptions.DEFAULT.with(DemoSwitch.REST_ONE_CLUSTER_FAILS));
        Participant failing = report.participants().get(1);

        assertThat(failing.state()).isEqualTo(ParticipantState.OFFLINE);
        assertThat(failing.rawState()).contains("connection refused");
        assertThat(failing.gpus()).isEqualTo(Pool.UNKNOWN);
        assertThat(failing.cluster().balance().unit())
                .as("the balance route's, which has no unit")
                .isEmpty();
        assertThat(report.participants().get(0).state()).isEqualTo(ParticipantState.ONLINE);
    }

    @Test
    void aMissingRouteIsANoteAndDoctorNamesIt() throws Exception {
        Report report = start(DemoOptions.DEFAULT.withAbsentRoutes("/inference", "/schedule/queryResources", "/hpc"));
        Map<String, List<Object>> findings = new HashMap<>();
        for (Probe probe : source.probes()) {
            findings.computeIfAbsent(probe.check().run().key(), key -> new ArrayList<>())
                    .addAll(probe.title().arguments());
        }

        assertThat(report.problems()).isEmpty();
        assertThat(report.notes())
                .contains(Message.of(
                        "rest.notOffered", "hpc/queueAssets, schedule/queryResources, inference/deployInstanceList"));
        assertThat(report.participants()).extracting(Participant::state).containsOnly(ParticipantState.UNKNOWN);
        assertThat(findings.get("rest.probe.absent"))
                .containsExactlyInAnyOrder(
                        "GET hpc/queueAssets",
                        "GET hpc/jobLogs",
                        "POST schedule/queryResources",
                        "GET inference/deployInstanceList");
        assertThat(findings.get("rest.probe.answers")).hasSize(14);
        assertThat(demo.writes()).isEmpty();
    }

    @Test
    void noRowOrRecordHoldsASecret() throws Exception {
        Report report = start(DemoOptions.DEFAULT);
        List<Fact> cluster = source.fullRecord(
                RowKind.PARTICIPANTS, report.participants().get(0).origins().get(0));
        List<Fact> task =
                source.fullRecord(RowKind.TASKS, report.tasks().get(0).origins().get(0));

        assertThat(cluster).contains(new Fact("token", Masking.MASK), new Fact("username", "federation"));
        assertThat(task).extracting(Fact::name).contains("commitTime", "subTaskInfos[0].status", "clusterInfos[0].sk");
        assertThat(report + " " + cluster + task).doesNotContain(DemoFederation.PLANTED_SECRET);
    }

    @Test
    void aLogIsFollowedWithoutRepeats() throws Exception {
        Task job = running(start(DemoOptions.DEFAULT), TaskKind.HPC);
        Origin origin = job.origins().get(0);
        Logs.Choice out = source.logChoices(job, origin).get(0);
        StringWriter whole = new StringWriter();
        try (Logs.Feed feed = source.openLog(job, origin, out)) {
            String first = feed.next().text();
            assertThat(feed.next()).isEqualTo(Logs.Chunk.NOTHING);
            sources.clock.advance(Duration.ofMinutes(1));
            String more = feed.next().text();
            source.copyLog(job, origin, out, whole);

            assertThat(more).isNotEmpty();
            assertThat(first + more).contains(job.name()).isEqualTo(whole.toString());
        }
    }

    @Test
    void aReplacedLogStartsAgainAndALongOneIsCutAtALine() throws Exception {
        Iterator<String> copies =
                List.of("one\n", "two\n", "two\n" + "a line\n".repeat(600_000)).iterator();
        WholeTextFeed feed = new WholeTextFeed(copies::next);
        feed.next();

        assertThat(feed.next()).isEqualTo(new Logs.Chunk("two\n", false, true, false));
        Logs.Chunk tail = feed.next();
        assertThat(tail.skipped()).isTrue();
        assertThat(tail.text().substring(0, 7)).isEqualTo("a line\n");
        assertThat(tail.text().length()).isLessThanOrEqualTo(4_000_000);
    }

    private static List<Object> figures(Participant row) {
        Cluster cluster = row.cluster();
        return List.of(
                row.ref(),
                row.state(),
                row.cpus(),
                row.gpus(),
                cluster.adapter(),
                cluster.cards(),
                cluster.balance(),
                cluster.pool(Usage.Kind.MEMORY),
                cluster.pool(Usage.Kind.STORAGE),
                cluster.rate());
    }
}
