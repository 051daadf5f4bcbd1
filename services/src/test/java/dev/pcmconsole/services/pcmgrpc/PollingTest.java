package dev.pcmconsole.services.pcmgrpc;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PollingTest extends CoordinatorFixture {
    @Test
    void callsOnlyTheRpcsThatRead() throws SourceException {
        hpcTask(ID, 1);

        Task task = source.read().tasks().get(0);
        assertThat(server.calls)
                .containsExactlyInAnyOrder(
                        "listPhyInformation", "listPhyAvailable", "listParticipant", "listTenant", "InfoList");

        Set<String> polled = Set.copyOf(server.calls);
        ((FullRecords) source).fullRecord(RowKind.TASKS, task.origins().get(0));
        for (Probe probe : source.probes()) {
            probe.check().run();
        }
        assertThat(server.calls).isSubsetOf(polled);
    }

    @Test
    void sendsAppAndTokenWithEveryCall() throws SourceException {
        sources.open(connection().texts(Map.of("app", "console")).token(TestSources.TOKEN_REF))
                .read();

        assertThat(server.headers)
                .extracting(sent -> header(sent, "app"), sent -> header(sent, "token"))
                .containsOnly(tuple("console", TestSources.TOKEN));
    }

    @ParameterizedTest
    @CsvSource({
        "UNAUTHENTICATED,UNAUTHORIZED,grpc.refusedCredentials",
        "PERMISSION_DENIED,UNAUTHORIZED,grpc.refusedCredentials",
        "UNAVAILABLE,UNREACHABLE,grpc.failed",
        "DEADLINE_EXCEEDED,UNREACHABLE,grpc.serverTimeout",
        "UNIMPLEMENTED,ERROR,grpc.notOffered",
        "INTERNAL,ERROR,grpc.failed"
    })
    void failsTheRoundWithoutTheRegistry(Status.Code code, SourceState state, String key) {
        server.failures.put("listPhyInformation", code.toStatus().withDescription("panic\ngoroutine 7"));

        assertThat(assertFails(state, key, source::read).toString()).doesNotContain("goroutine");
        assertThat(server.calls).containsExactly("listPhyInformation");
    }

    @Test
    void seesAFailureThatComesWithStatusOk() {
        server.registry.setCode(500).setMsg("数据库错误");

        assertThat(assertFails(SourceState.ERROR, "grpc.failed", source::read).arguments())
                .containsExactly("listPhyInformation", "500", "数据库错误");
    }

    @Test
    void carriesRowsOverWhileTheirListingFails() throws SourceException {
        report(ID).setUserNum(4).addNodeAvailInfoBuilder().setNodeName("n1").setCpuTotal(8);
        registered.setTenantId(7).addQueueInfoBuilder().setQueueName("batch");
        server.tenants.addTenantInfosBuilder().setId(7).setTenantName("climate");
        source.read();
        server.capacity.setCode(500);
        server.failures.put("listTenant", Status.INTERNAL);

        Report report = source.read();

        assertThat(report.problems())
                .extracting(Message::key)
                .containsExactly("grpc.lost.capacity", "grpc.lost.tenants");
        assertThat(report.participants())
                .extracting(Participant::users, Participant::tenant)
                .containsExactly(tuple(4L, "climate"));
        assertThat(List.<Row>of(
                        report.participants().get(0),
                        report.nodes().get(0),
                        report.tenants().get(0)))
                .allMatch(CoordinatorFixture::carried);
        assertThat(carried(report.queues().get(0))).isFalse();

        server.capacity.setCode(200);
        assertThat(carried(participant())).isFalse();
    }

    @Test
    void callsNobodyOfflineWhileTheHeartbeatsCannotBeRead() throws SourceException {
        beat(ID, NOW);
        source.read();
        server.failures.put("listParticipant", Status.INTERNAL);
        sources.clock.advance(Duration.ofHours(1));

        Report report = source.read();

        assertThat(report.participants())
                .extracting(Participant::state, Participant::lastHeard)
                .containsExactly(tuple(ParticipantState.UNKNOWN, TestSources.START));
        assertThat(report.problems()).extracting(Message::key).containsExactly("grpc.lost.heartbeats");
    }

    @Test
    void carriesOverOnlyTheTasksThatCouldNotBeRead() throws SourceException {
        register(2, "other");
        hpcTask(ID, 1);
        hpcTask(2, 2);
        source.read();
        server.failures.put("InfoList/2", Status.INTERNAL);

        Report report = source.read();

        assertThat(report.tasks())
                .extracting(Task::id, CoordinatorFixture::carried)
                .containsExactly(tuple("1", false), tuple("2", true));
        assertThat(report.problems().get(0).arguments()).startsWith(1, "other");
    }

    @Test
    void takesAnRpcThatIsNotOfferedAsANote() throws SourceException {
        server.failures.put("listTenant", Status.UNIMPLEMENTED);

        Report report = source.read();

        assertThat(report.problems()).isEmpty();
        assertThat(report.notes()).extracting(Message::key).containsExactly("grpc.lost.tenants");
        assertThat(source.probes().get(3).check().run().key()).isEqualTo("grpc.notOffered");
    }

    @Test
    void doesNotWaitOnceForEachParticipant() throws SourceException {
        LongStream.range(1, 50).forEach(id -> register(id, "site" + id));
        // Warms the code up, so that the short timeout below is met by the calls that do answer.
        source.read();
        server.hanging.add("InfoList");
        server.calls.clear();

        Report report =
                sources.open(connection().timeout(Duration.ofSeconds(2))).read();

        assertThat(server.calls).filteredOn("InfoList"::equals).hasSize(TaskLists.AT_ONCE);
        assertThat(report.participants()).hasSize(50);
        assertThat(report.problems())
                .singleElement()
                .satisfies(problem -> assertThat(problem.arguments()).startsWith(50));
    }

    @Test
    void reachesTheOthersWhenAFewAlwaysTimeOut() throws SourceException {
        server.registry.clear();
        for (long id = 1; id <= TaskLists.AT_ONCE; id++) {
            register(id, "slow");
            server.failures.put("InfoList/" + id, Status.DEADLINE_EXCEEDED);
        }
        register(ID, "last");
        hpcTask(ID, 1);
        source.read();

        assertThat(source.read().tasks()).hasSize(1);
    }

    @Test
    void readsAReplyOverTheLibrarysDefaultLimit() throws SourceException {
        hpcTask(ID, 1).setStdInput("x".repeat(5_000_000));

        assertThat(source.read().tasks()).hasSize(1);
    }

    private static String header(Metadata sent, String name) {
        return sent.get(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER));
    }
}
