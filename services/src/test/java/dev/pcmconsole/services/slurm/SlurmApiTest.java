package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmApiTest {
    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @ParameterizedTest
    @ValueSource(ints = {38, 39, 42, 45})
    void findsTheNewestVersionAndRemembersIt(int version) throws SourceException {
        slurm.version(version).read();
        List<String> first = slurm.calls();
        slurm.read();

        assertThat(first)
                .filteredOn(call -> !call.startsWith("/slurmdb/"))
                .startsWith("45/ping")
                .contains(version + "/ping")
                .hasSize(45 - version + 5);
        assertThat(slurm.calls()).containsExactly(version + "/nodes", version + "/jobs");
    }

    @Test
    void searchesAgainAfterAnUpgrade() throws SourceException {
        slurm.read();
        slurm.calls();
        slurm.version(44).jobs("{job_id: 1}");

        assertThat(slurm.read().tasks()).hasSize(1);
        assertThat(slurm.calls()).containsExactly("38/nodes", "45/ping", "44/ping", "44/nodes", "44/jobs");
    }

    @Test
    void saysSoWhenNoVersionIsOffered() {
        assertThat(slurm.version(37).failure().reason().key()).isEqualTo("slurm.noVersion");
    }

    @Test
    void doesNotTakeAnotherJsonServerForSlurm() {
        slurm.version(45).answer("ping", 200, "{hello: 'world'}");

        assertThat(slurm.failure().reason().key()).isEqualTo("slurm.notSlurm");
    }

    @Test
    void sendsBothHeadersOverPlainHttp11UnderThePathPrefix() throws SourceException {
        slurm.under("/gateway");
        slurm.signedInAs("ada", "opaque").read();

        assertThat(slurm.requests).isNotEmpty().allSatisfy(request -> {
            assertThat(request.getRequestLine())
                    .matches("GET /gateway/slurm(db)?/.*")
                    .endsWith("HTTP/1.1");
            assertThat(request.getHeaders().get("X-SLURM-USER-NAME")).isEqualTo("ada");
            assertThat(request.getHeaders().get("X-SLURM-USER-TOKEN")).isEqualTo("opaque");
            assertThat(request.getHeaders().names()).doesNotContain("Authorization", "Upgrade");
        });
    }

    @Test
    void refusesAUserNameThatWouldBreakTheRequest() {
        assertThat(slurm.signedInAs("ada\nX: y", "opaque").failure().reason().key())
                .isEqualTo("slurm.badUser");
        assertThat(slurm.requests).isEmpty();
    }

    @Test
    void aRoundIsOneCallPerListWithNoUpdateTimeAndNoAccounting() throws SourceException {
        slurm.version(45).jobs("{job_id: 1}", "{job_id: 2}", "{job_id: 3}").read();

        assertThat(slurm.calls()).containsExactly("45/ping", "45/nodes", "45/partitions", "45/jobs", "45/reservations");
    }

    @Test
    void readsPartitionsAgainAfterAWhileOrWhenANodeNamesANewOne() throws SourceException {
        slurm.read();
        slurm.calls();
        slurm.clock.advance(Duration.ofMinutes(2));
        slurm.read();
        assertThat(slurm.calls()).contains("38/partitions");

        slurm.nodes("{name: 'n1', partitions: ['new']}").partitions("{name: 'new'}");
        assertThat(slurm.read().queues()).extracting(Queue::name).containsExactly("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Slurm", "slurm"})
    void reportsTheClusterAndItsRelease(String key) throws SourceException {
        slurm.answer("jobs", 200, "{jobs: [], meta: {" + key + ": {release: '24.11.2'}}}");

        Report report = slurm.read();

        assertThat(report.version()).isEqualTo("24.11.2");
        assertThat(report.participants())
                .extracting(Participant::ref, Participant::type, Participant::state)
                .containsExactly(tuple(ParticipantRef.direct("site"), ParticipantType.HPC, ParticipantState.ONLINE));
    }

    @Test
    void skipsAndReportsMalformedRecords() throws SourceException {
        slurm.jobs("{job_id: 'x'}", "{job_id: 1}", "null", "[{job_id: 9}]", "{job_id: 2, cpus: []}", "{job_id: 3}");
        slurm.nodes("{cpus: 4}", "{name: 'n1'}").partitions("7", "{name: 'p'}");

        Report report = slurm.read();

        assertThat(report.tasks()).extracting(Task::id).containsExactly("1", "3");
        assertThat(report.nodes()).hasSize(1);
        assertThat(report.queues()).hasSize(1);
        assertThat(report.problems())
                .containsExactly(
                        Message.of("source.skipped", 1, "nodes", "name = ?"),
                        Message.of("source.skipped", 1, "partitions", "name = ?"),
                        Message.of("source.skipped", 4, "jobs", "job_id = \"…\""));
    }

    @Test
    void aRequestedRefreshReadsPartitionsAgain() throws SourceException {
        slurm.partitions("{name: 'p', state: 'UP'}").read();
        slurm.partitions("{name: 'p', state: 'DOWN'}");
        assertThat(slurm.read().queues().get(0).open()).isTrue();

        slurm.source().expireCaches();

        assertThat(slurm.read().queues().get(0).open()).isFalse();
    }

    @Test
    void aRepeatedJobKeepsItsRowAndARepeatedNodeIsReported() throws SourceException {
        slurm.jobs("{job_id: 1, name: 'a'}", "{job_id: 1, name: 'b'}", "{job_id: 1, name: 'c'}");

        Report report = slurm.nodes("{name: 'n1'}", "{name: 'n1'}").read();

        assertThat(report.tasks()).extracting(Task::name).containsExactly("a", "b", "c");
        assertThat(report.tasks()).extracting(Task::key).doesNotHaveDuplicates();
        assertThat(report.notes()).containsExactly(Message.of("source.repeatedJobs", 2, "1"));
        assertThat(report.problems()).containsExactly(Message.of("source.repeated", 1, "nodes", "n1"));
    }

    @Test
    void anUnchangedClusterGivesAnEqualReportButForItsTime() throws SourceException {
        slurm.nodes("{name: 'n1', state: 'mixed', partitions: ['p']}").partitions("{name: 'p'}");
        Report first = slurm.jobs("{job_id: 1, job_state: 'RUNNING', start_time: 1799999000}")
                .read();
        slurm.clock.advance(Duration.ofMinutes(5));

        Report second = slurm.read();

        assertThat(ReportBuilder.builder(second).time(first.time()).build()).isEqualTo(first);
        assertThat(second.tasks().get(0)).isSameAs(first.tasks().get(0));
        assertThat(second.tasks().get(0).elapsedAt(second.time())).isEqualTo(1300);
    }

    @Test
    void isNoSourceOfServingJobs() {
        assertThat(new SlurmType().feeds()).doesNotContain(RowKind.SERVING, RowKind.WORKERS);
    }
}
