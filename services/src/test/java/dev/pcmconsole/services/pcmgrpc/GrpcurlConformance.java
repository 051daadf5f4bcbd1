package dev.pcmconsole.services.pcmgrpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.system.Programs;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Another gRPC implementation, given the coordinator's own definition, calls all twelve rpcs of the demo. */
class GrpcurlConformance {
    private static final Path DEFINITIONS = Path.of(System.getProperty("pcm.shared"), "contracts");

    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    private DemoFederation demo;
    private HttpUrl address;
    private Source source;

    @BeforeEach
    void start() throws IOException {
        demo = DemoFederation.start(DemoSize.SMALL, sources.clock);
        address = TestSources.coordinatorOf(demo, folder);
        source = sources.open(Connection.to("fed", new PcmGrpcType(), address));
    }

    @AfterEach
    void stop() {
        demo.close();
    }

    @Test
    void theFiveReadingRpcsAgreeWithTheSource() throws Exception {
        Report report = source.read();
        List<String> ids = report.participants().stream().map(Participant::id).toList();

        assertThat(column(participants("listPhyInformation", "{}"), "ParticipantPhys", "participantId"))
                .isEqualTo(ids);
        assertThat(column(participants("listParticipant", "{}"), "data", "participantId"))
                .hasSameElementsAs(ids);
        assertThat(participants("listPhyAvailable", "{}").findValuesAsText("nodeName"))
                .containsExactlyInAnyOrderElementsOf(
                        report.nodes().stream().map(Node::name).toList());
        assertThat(column(participants("listTenant", "{}"), "tenantInfos", "tenantName"))
                .isEqualTo(report.tenants().stream().map(Tenant::name).toList());
        for (Participant participant : report.participants()) {
            assertThat(core("InfoList", "{'participantId': '%s'}".formatted(participant.id()))
                            .findValuesAsText("taskId"))
                    .isNotEmpty()
                    .isEqualTo(report.tasks().stream()
                            .filter(task -> task.isOn(participant.key()))
                            .map(Task::coordinatorId)
                            .toList());
        }
    }

    @Test
    void theFourRegisteringRpcsTakeEffect() throws Exception {
        String tenant = participants("registerTenant", "{'tenantName': 'oceans'}")
                .path("id")
                .asText();
        String id = participants(
                        "registerParticipant", "{'name': 'pier', 'type': 'AI', 'tenantId': '%s'}".formatted(tenant))
                .path("participantId")
                .asText();
        JsonNode beat = participants("reportHeartbeat", "{'participantId': '%s', 'address': 'pier:1'}".formatted(id));
        participants("reportAvailable", "{'participantId': '%s', 'userNum': 6}".formatted(id));

        assertThat(beat.path("messageStatus").asText()).isEqualTo("SUCCESS");
        assertThat(source.read().participants())
                .extracting(
                        Participant::id, Participant::name, Participant::tenant, Participant::state, Participant::users)
                .contains(tuple(id, "pier", "oceans", ParticipantState.ONLINE, 6L));
    }

    @ParameterizedTest
    @CsvSource({"applyList,Saved", "deleteList,WaitDelete"})
    void syncInfoSetsAStatusAndTheTwoListsConsumeIt(String rpc, String status) throws Exception {
        Task task = source.read().tasks().stream()
                .filter(candidate -> candidate.kind() == TaskKind.CLOUD && candidate.state() == TaskState.RUNNING)
                .findFirst()
                .orElseThrow();
        String participant = task.origins().get(0).ref().split("/", 3)[1];

        core(
                "SyncInfo",
                "{'participantId': '%s', 'CloudInfoList': [{'taskId': '%s', 'status': '%s'}]}"
                        .formatted(participant, task.coordinatorId(), status));

        assertThat(source.read().tasks()).extracting(Task::key, Task::rawState).contains(tuple(task.key(), status));
        assertThat(column(participants(rpc, "{}"), "infoList", "yamlString"))
                .anyMatch(yaml -> yaml.contains(task.name()));
        assertThat(column(participants(rpc, "{}"), "infoList", "yamlString")).isEmpty();
    }

    private JsonNode participants(String rpc, String request) throws Exception {
        return grpcurl("pcmCore.participantService/" + rpc, request);
    }

    private JsonNode core(String rpc, String request) throws Exception {
        return grpcurl("pcmCore.pcmCore/" + rpc, request);
    }

    private JsonNode grpcurl(String method, String request) throws Exception {
        List<String> command = List.of(
                "grpcurl",
                "-plaintext",
                "-import-path",
                DEFINITIONS.toString(),
                "-proto",
                "pcmCore.proto",
                "-d",
                request.replace('\'', '"'),
                address.host() + ":" + address.port(),
                method);
        Programs.Result result = Programs.run(command, folder, Duration.ofMinutes(1), 50_000_000);
        assertThat(result.exitCode()).as("the status of %s", command).isZero();
        return Json.MAPPER.readTree(result.output().toByteArray());
    }

    private static List<String> column(JsonNode reply, String list, String field) {
        return reply.path(list)
                .valueStream()
                .map(item -> item.path(field).asText())
                .toList();
    }
}
