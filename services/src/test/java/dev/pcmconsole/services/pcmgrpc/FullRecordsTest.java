package dev.pcmconsole.services.pcmgrpc;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import dev.pcmconsole.services.pcmwire.ParticipantLabel;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FullRecordsTest extends CoordinatorFixture {
    @Test
    void givesEveryFieldOfATask() throws SourceException {
        hpcTask(ID, 1).setName("another");
        HpcInfo.Builder task = hpcTask(ID, 2);
        for (FieldDescriptor field : HpcInfo.getDescriptor().getFields()) {
            task.setField(
                    field,
                    switch (field.getJavaType()) {
                        case LONG -> (Object) ID;
                        case INT -> 0xFFFF_FFFF;
                        default -> "of " + field.getName();
                    });
        }

        List<Fact> facts = record(RowKind.TASKS, source.read().tasks().get(1));

        assertThat(facts)
                .hasSameSizeAs(HpcInfo.getDescriptor().getFields())
                .contains(
                        new Fact("derivedEs", "of derivedEs"),
                        new Fact("assocId", "4294967295"),
                        new Fact("environment", Masking.MASK));
    }

    @Test
    void givesAParticipantItsNodesAndItsQueuesWithoutAnotherCall() throws SourceException {
        registered
                .setToken("hush")
                .addLabelInfo(ParticipantLabel.newBuilder().setKey("zone").setValue("b"));
        registered.addNodeInfoBuilder().setNodeName("rack/1").setId(8);
        registered.addQueueInfoBuilder().setQueueName("batch").setQueMaxWalltime("until dawn");
        report(ID).setUserNum(3).addNodeAvailInfoBuilder().setNodeName("rack/1").setCpuUsable(0.5);
        beat(ID, NOW).setClientState("alive");
        Report report = source.read();
        server.calls.clear();

        assertThat(record(RowKind.PARTICIPANTS, report.participants().get(0)))
                .contains(
                        new Fact("Token", Masking.MASK),
                        new Fact("labelInfo.zone", "b"),
                        new Fact("available.userNum", "3"),
                        new Fact("heartbeat.clientState", "alive"));
        assertThat(record(RowKind.NODES, report.nodes().get(0)))
                .contains(new Fact("id", "8"), new Fact("available.cpuUsable", "0.5"));
        assertThat(record(RowKind.QUEUES, report.queues().get(0))).contains(new Fact("queMaxWalltime", "until dawn"));
        assertThat(server.calls).isEmpty();
    }

    @Test
    void saysSoWhenATaskHasLeftTheList() throws SourceException {
        hpcTask(ID, 1);
        Task task = source.read().tasks().get(0);
        server.tasksOf(ID).clear();

        assertFails(SourceState.ERROR, "grpc.recordGone", () -> record(RowKind.TASKS, task));
    }

    @Test
    void masksTheManifestOfACloudTask() throws SourceException {
        server.tasksOf(ID).addCloudInfoListBuilder().setTaskId(1).setYamlString("""
                kind: Pod
                metadata:
                  annotations:
                    copied: &shared hush-1
                    kubectl.kubernetes.io/last-applied-configuration: '{"env":[{"value":"hush-2"}]}'
                spec:
                  containers:
                    - image: shop/web:3  # hush-3
                      args: [--db-password, hush-4, --api-key=hush-5, --verbose]
                      env:
                        - {name: MODE, value: *shared}
                        - value: |
                            hush-6
                            hush-7
                          name: BANNER
                ---
                {"kind": "Secret", "data": {"tls.crt": "hush-8"}, "stringData": {"dsn": "hush-9"}}
                """);

        assertThat(record(RowKind.TASKS, source.read().tasks().get(0)).toString())
                .doesNotContain("hush")
                .contains("shop/web:3", "--verbose", "MODE", "BANNER", "tls.crt");
    }

    @Test
    void masksAllOfAManifestThatCannotBeParsed() {
        assertThat(Manifests.masked("env: [{value: hush")).isEqualTo(Masking.MASK);
        assertThat(Manifests.masked("[".repeat(20_000))).isEqualTo(Masking.MASK);
    }

    @Test
    void survivesAManifestThatContainsItself() {
        assertThat(Manifests.masked("&a {self: *a, env: {A: hush}}"))
                .contains("self")
                .doesNotContain("hush");
    }

    private List<Fact> record(RowKind kind, Row row) throws SourceException {
        FullRecords records = (FullRecords) source;
        assertThat(records.hasRecords(kind)).isTrue();
        return records.fullRecord(kind, row.origins().get(0));
    }
}
